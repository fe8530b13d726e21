import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { decodeText, InputError, messageOf } from "@dreamscope/core";
import { decodeLink, EMPTY_LINK, findLinks, findReviewFaults, isLink } from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { openRecording } from "@dreamscope/recording";
import {
  createVerifier,
  type DataSources,
  inBatches,
  type Openable,
  openableFrom,
  parseShortLink,
  recordEvents,
  type Verification,
} from "@dreamscope/workbench";
import { Command } from "commander";
import { createScratchStore, fileSource, onFile, readText } from "../files";
import { type GameDataFlags, gameDataFrom, gameDataOption, geometryFor } from "../game-data";
import { filesUnder, isUrl, remoteSource } from "../inputs";
import { expandShortLink, findShortLinks } from "../library-access";
import { EXIT, print, printJson, printTable, printWarning } from "../output";
import { examples } from "../reading-command";
import { linkQueriesOn } from "../sql/database";

interface Flags extends GameDataFlags {
  readonly recordings?: string[];
  readonly strict?: boolean;
  readonly offline?: boolean;
  readonly json?: boolean;
}

interface Claim {
  readonly where: string;
  /** The whole link, or else why there is none to check. */
  readonly link: string | Pick<Verification, "status" | "message">;
  /** Where the review's visible text says something else than the link. */
  readonly faults?: readonly string[];
}

async function expand(link: string, { offline }: Flags): Promise<Claim["link"]> {
  if (offline && parseShortLink(link))
    return { status: "missing", message: "a short link is not looked up with --offline" };
  return expandShortLink(link).catch((error: unknown) => ({ status: "missing", message: messageOf(error) }));
}

async function claimsIn(argument: string, index: number, flags: Flags): Promise<Claim[]> {
  if (isLink(argument) || isUrl(argument))
    return [{ link: await expand(argument, flags), where: `link ${index + 1}` }];
  const review = argument === "-" ? await decodeText(await buffer(process.stdin)) : await readText(argument);
  const found = [...findLinks(review), ...findShortLinks(review)].sort((a, b) => a.line - b.line);
  if (found.length === 0) printWarning(`${argument} holds no evidence links`);
  const links: Claim["link"][] = [];
  for (const { fragment } of found) links.push(await expand(fragment, flags));
  const decoded = found.map(({ line }, at) => {
    const link = links[at];
    return { line, link: typeof link === "string" ? decodeLink(link).link : EMPTY_LINK };
  });
  const { ofLinks, tablesWithoutLink } = findReviewFaults(review, decoded);
  const noLink = { status: "failed", message: "this table of pins has no evidence link" } as const;
  return [
    ...links.map((link, at) => ({ link, where: `${argument}:${found[at]?.line}`, faults: ofLinks[at] })),
    ...tablesWithoutLink.map((line) => ({ link: noLink, where: `${argument}:${line}` })),
  ];
}

async function filesAt(path: string): Promise<Openable[]> {
  const isFile = (await onFile(path, () => stat(path))).isFile();
  const sources = isFile
    ? [fileSource(path)]
    : (await filesUnder(path)).map((file) => fileSource(file.path, file.name));
  return Promise.all(sources.map(openableFrom));
}

async function dataSources(flags: Flags): Promise<DataSources> {
  const { recordings = [], offline } = flags;
  // A bad folder is the command's error, and not that of each link.
  await gameDataFrom(flags);
  return {
    geometryFor: (recording) => geometryFor(recording, flags),
    query: linkQueriesOn,
    files: (await Promise.all(recordings.map(filesAt))).flat(),
    createStore: () => createScratchStore("the imported data"),
    async fetch(url) {
      if (offline || !isUrl(url))
        throw new InputError(offline ? "not fetched with --offline" : "not an http or https URL", {
          file: url,
        });
      return openableFrom(await remoteSource(url));
    },
    async simulate({ name, ...settings }) {
      const { manifest, events } = simulate(name, settings);
      const source = await createScratchStore(`the scenario ${name}`);
      await recordEvents(source, manifest, inBatches(events));
      return { recording: await openRecording(source), source };
    },
  };
}

async function judge(
  { link, faults = [] }: Claim,
  verify: (link: string) => Promise<Verification>,
): Promise<Verification> {
  if (typeof link !== "string") return { ...link, frame: null, pins: [] };
  const result = await verify(link);
  if (faults.length === 0) return result;
  const ownFault = result.status === "failed" || result.status === "missing" ? [result.message] : [];
  return { ...result, status: "failed", message: [...ownFault, ...faults].join("; ") };
}

async function verifyAll(args: string[], flags: Flags): Promise<void> {
  const claims = (await Promise.all(args.map((argument, index) => claimsIn(argument, index, flags)))).flat();
  const verify = createVerifier(await dataSources(flags));
  const links = [];
  for (const claim of claims) {
    const { pins, ...result } = await judge(claim, verify);
    const pinned = pins.map(({ pin, status, actual }) => ({
      path: pin.path,
      status,
      pinned: pin.value,
      actual: actual ?? null,
    }));
    links.push({ ...result, where: claim.where, pins: pinned });
  }
  const passed = links.filter(
    ({ status }) => status === "verified" || (status === "embedded" && !flags.strict),
  );
  if (passed.length < links.length) process.exitCode = EXIT.finding;
  if (flags.json) return printJson({ links });
  if (links.length > 0) {
    printTable([
      ["Link", "Status", "Frame", ""],
      ...links.map((each) => [each.where, each.status, each.frame, each.message]),
    ]);
  }
  print(`\n${passed.length} of ${links.length} ${links.length === 1 ? "link passes" : "links pass"}.`);
}

export const verifyCommand = new Command("verify")
  .description("Re-check evidence links, given as they are or found in Markdown.")
  .argument("<link-or-file...>", "links, Markdown files, or - for standard input")
  .option(
    "--recordings <dir>",
    "a folder to search for recordings and raw inputs, by hash; repeatable",
    (folder, before: string[] = []) => [...before, folder],
  )
  .option("--strict", "fail a link that was checked only against its own slice or polygons")
  .addOption(gameDataOption())
  .option("--offline", "fetch no URL that a link names")
  .option("--json", "print JSON")
  .addHelpText("after", examples("dreamscope verify review.md --recordings captures --strict"))
  .action(verifyAll);
