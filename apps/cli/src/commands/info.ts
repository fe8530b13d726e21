import { type NetworkTotals, readNetwork, readStory } from "@dreamscope/analysis";
import { formatId, type SourceReport } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { SessionRow } from "@dreamscope/workbench";
import { eachOption, openEach } from "../each";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments, warningsOf } from "../inputs";
import { type Cell, print, printJson, printTable } from "../output";
import { readingCommand } from "../reading-command";
import { joinReport, printJoin } from "../reports/join-report";

interface Flags extends ImportFlags {
  readonly each?: boolean;
  readonly json?: boolean;
}

async function describe(recording: Recording) {
  const [directory, geometry, story, network] = await Promise.all([
    recording.directory(),
    recording.geometry(),
    readStory(recording),
    readNetwork(recording),
  ]);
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
    story: story.map(({ frame, until, kind, guid, text }) => ({
      frame,
      until,
      kind,
      guid: guid === null ? null : formatId(guid),
      text,
    })),
    network: network?.totals ?? null,
    leftOut,
    client: options.client ?? "acdream",
    join: joinReport(recording.manifest),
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

type Info = Awaited<ReturnType<typeof describe>>;

const durationOf = ({ durationSeconds }: Info): string =>
  durationSeconds === null ? "unknown" : `${durationSeconds.toFixed(3)} s`;

function networkRows({ roundTripMs, lostPackets, resendRequests, retransmissions }: NetworkTotals): Cell[][] {
  return [
    ["Round trip", roundTripMs === null ? "unknown" : `${roundTripMs} ms (median)`],
    ["Lost packets", lostPackets],
    ["Resend requests", resendRequests],
    ["Retransmissions", retransmissions],
  ];
}

function printInfo(info: Info): void {
  printTable([
    ["Id", info.id ?? "none: the recording is unfinished"],
    ["Frames", info.frames],
    ["Duration", durationOf(info)],
    ["Events", info.events],
    ["Entities", info.entities],
    ["Cells", info.cells],
    ["Rules", info.client],
    ...info.players.map(({ guid, name }) => ["Player", name === null ? guid : `${guid} ${name}`]),
    ...(info.network ? networkRows(info.network) : []),
    ...Object.entries(info.arms),
  ]);
  if (info.story.length > 0) {
    print("");
    printTable([["Frame", "Story"], ...info.story.map(({ frame, text }) => [frame, text])]);
  }
  if (info.sources.length > 0) printSources(info.sources);
  if (info.join) printJoin(info.join);
  if (info.leftOut.length === 0) return;
  print("");
  printTable([["Left out", "Reason"], ...info.leftOut.map(({ name, reason }) => [name, reason])]);
}

function rowCells({ name, error, result: info }: SessionRow<Info>): Cell[] {
  if (!info) return [name, null, null, null, null, null, error];
  const followed = info.options.player === undefined ? undefined : formatId(info.options.player);
  const player = info.players.find(({ guid }) => guid === (followed ?? guid));
  const leftOut = info.leftOut.map((each) => `Left out ${each.name}: ${each.reason}`);
  return [
    name,
    player?.name ?? player?.guid,
    durationOf(info),
    info.frames,
    info.events,
    info.entities,
    leftOut.join(" "),
  ];
}

async function printEach(inputs: string[], flags: Flags): Promise<void> {
  const rows = await openEach(inputs, importOptionsFrom(flags), ({ recording }) => describe(recording));
  if (flags.json)
    printJson({ recordings: rows.map(({ name, error, result }) => ({ name, error, ...result })) });
  else
    printTable([
      ["Recording", "Player", "Duration", "Frames", "Events", "Entities", ""],
      ...rows.map(rowCells),
    ]);
}

export const infoCommand = readingCommand(
  "info",
  "Say what the input holds.",
  "dreamscope info session.pcap --json",
  "dreamscope info captures --each",
)
  .addOption(eachOption())
  .option("--json", "print JSON")
  .action(async (inputs: string[], flags: Flags) => {
    if (flags.each) return printEach(inputs, flags);
    const info = await describe((await openArguments(inputs, importOptionsFrom(flags))).recording);
    (flags.json ? printJson : printInfo)(info);
  });
