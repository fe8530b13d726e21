import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkMarkdown, linkUrl, writeNotesFile } from "@dreamscope/evidence";
import { openRecording } from "@dreamscope/recording";
import { LOCAL_STUDIO_URL } from "@dreamscope/workbench";
import { ROOT } from "../programs";
import { type Expected, factsOf, fieldsOf } from "./facts";
import { makeSpecimens } from "./specimens";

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
  const texts = {
    "links.md": links.map((link) => linkMarkdown(link, linkUrl(link, LOCAL_STUDIO_URL))).join("\n"),
    "notes.json": writeNotesFile({ notes }),
    "expected.json": `${JSON.stringify(expected)}\n`,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of [...files, ...Object.entries(texts)])
    writeFileSync(join(folder, name), content);
  console.log(`Wrote ${files.size} files and ${links.length} links to ${folder}.`);
}
