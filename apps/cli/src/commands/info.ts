import { formatId, type SourceReport } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments, warningsOf } from "../inputs";
import { print, printJson, printTable } from "../output";
import { readingCommand } from "../reading-command";

async function describe(recording: Recording) {
  const [directory, geometry] = await Promise.all([recording.directory(), recording.geometry()]);
  const {
    title,
    durationSeconds,
    sources,
    options,
    assumptions,
    players = [],
    leftOut = [],
  } = recording.manifest;
  return {
    id: recording.id,
    title,
    frames: recording.frames,
    durationSeconds,
    events: recording.eventCount,
    entities: directory.entities.length,
    cells: new Set(geometry.flatMap((event) => (event.type === "cell" ? [event.cell] : []))).size,
    arms: directory.arms,
    sources,
    options,
    assumptions,
    players: players.map(({ guid, name }) => ({ guid: formatId(guid), name })),
    leftOut,
    warnings: warningsOf(recording),
  };
}

/** The rest are in `--json`. */
const PROBLEMS_SHOWN = 10;

function printSources(sources: readonly SourceReport[]): void {
  print("");
  printTable([
    ["Source", "Format", "Records", "Messages", "Skipped"],
    ...sources.map((each) => [each.name, each.format, each.records, each.messages, each.skipped]),
  ]);
  for (const { name, problems } of sources) {
    for (const { record, cause } of problems.slice(0, PROBLEMS_SHOWN)) print(`${name}:${record}: ${cause}`);
  }
}

export const infoCommand = readingCommand(
  "info",
  "Say what the input holds.",
  "dreamscope info session.pcap --json",
)
  .option("--json", "print JSON")
  .action(async (inputs: string[], flags: ImportFlags & { json?: boolean }) => {
    const info = await describe((await openArguments(inputs, importOptionsFrom(flags))).recording);
    if (flags.json) return printJson(info);
    printTable([
      ["Id", info.id ?? "none: the recording is unfinished"],
      ["Frames", info.frames],
      ["Duration", info.durationSeconds === null ? "unknown" : `${info.durationSeconds.toFixed(3)} s`],
      ["Events", info.events],
      ["Entities", info.entities],
      ["Cells", info.cells],
      ...info.players.map(({ guid, name }) => ["Player", name === null ? guid : `${guid} ${name}`]),
      ...Object.entries(info.arms),
    ]);
    if (info.sources.length > 0) printSources(info.sources);
    if (info.leftOut.length === 0) return;
    print("");
    printTable([["Left out", "Reason"], ...info.leftOut.map(({ name, reason }) => [name, reason])]);
  });
