import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Link, linkMarkdown, linkUrl, writeNotesFile } from "@dreamscope/evidence";
import { currentLayout, openRecording } from "@dreamscope/recording";
import { LOCAL_STUDIO_URL } from "@dreamscope/workbench";
import { ROOT } from "../programs";
import { fillBrowserStorage } from "./browser-storage";
import { type Expected, factsOf, fieldsOf } from "./facts";
import { fillLibrary } from "./library";
import { inputLinks, scenarioLinks } from "./made-again";
import { makeSpecimens } from "./specimens";

const urlOf = (link: Link): string => linkUrl(link, LOCAL_STUDIO_URL);
const linesOf = (links: readonly Link[]): string => links.map((link) => `${urlOf(link)}\n`).join("");
const jsonOf = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** Later versions give the same ids to recordings that fit this version's layout. */
function keepLayout(version: string): void {
  const file = join(ROOT, "packages", "recording", "src", "writing", "released-layouts.json");
  writeFileSync(file, jsonOf({ ...JSON.parse(readFileSync(file, "utf8")), [version]: currentLayout() }));
}

/** Adds this version's set to fixtures/released. A set is never written over: its worth is that it stays. */
export async function keepRelease(): Promise<void> {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const folder = join(ROOT, "fixtures", "released", version);
  if (existsSync(folder)) {
    console.error(`${folder} exists already. Raise the version in package.json first.`);
    process.exit(1);
  }
  const { files, links, notes } = await makeSpecimens();
  const expected: Expected = {
    recordings: {},
    links: links.map((link) => ({ fields: fieldsOf(link), alone: link.data.slice ? "embedded" : "missing" })),
    notes,
  };
  for (const [name, bytes] of files) {
    if (name.endsWith(".mcap")) expected.recordings[name] = await factsOf(await openRecording(bytes));
  }
  function put(name: string, content: string | Uint8Array): void {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  for (const [name, bytes] of files) put(name, bytes);
  put("links.md", links.map((link) => linkMarkdown(link, urlOf(link))).join("\n"));
  put("notes.json", writeNotesFile({ notes }));
  put("expected.json", jsonOf(expected));
  put("scenario-links.txt", linesOf(await scenarioLinks()));
  const inputs = await inputLinks();
  for (const [name, bytes] of inputs.files) put(`inputs/${name}`, bytes);
  put("input-links.txt", linesOf(inputs.links));
  const shared = readFileSync(join(folder, "run-out-and-back.mcap"));
  put(
    "library.json",
    jsonOf(await fillLibrary(join(folder, "library"), shared, notes, linesOf(links.slice(0, 1)).trim())),
  );
  put("browser-storage.json", jsonOf(await fillBrowserStorage(folder)));
  keepLayout(version);
  console.log(`Wrote ${folder}.`);
}
