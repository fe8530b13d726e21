import { type CsvCell, csvLine, type Filter, filterEvents } from "@dreamscope/analysis";
import { createWorld, eventToJson, stringifyExact, valueAt, type WorldEvent } from "@dreamscope/core";
import { eventLogLines } from "@dreamscope/importers";
import type { Recording } from "@dreamscope/recording";
import { Option } from "commander";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { escapeCharacter, printAll } from "../output";
import { readingCommand } from "../reading-command";
import { whereFilter } from "../where";

interface Flags extends ImportFlags {
  readonly where?: string;
  readonly format: "jsonl" | "csv";
}

type Batches = AsyncIterable<readonly WorldEvent[]>;

async function* batchesOf(recording: Recording, filter: Filter | undefined): Batches {
  const geometry = await recording.geometry();
  const empty = createWorld();
  yield filter ? geometry.filter((event) => filter.matchesEvent(event, empty)) : geometry;
  yield* filter ? filterEvents(recording, filter) : recording.read();
}

/** What many types of event have. The rest of each goes in one more column, as JSON. */
const COLUMNS = [
  "frame",
  "time",
  "type",
  "provenance",
  "source",
  "record",
  "guid",
  "name",
  "generation",
  "sequence",
  "edge",
  "arm",
];
const PLACE_COLUMNS = ["cell", "x", "y", "z"];

function csvRow(event: WorldEvent): CsvCell[] {
  const { place, ...json } = eventToJson(event);
  const rest = Object.fromEntries(Object.entries(json).filter(([key]) => !COLUMNS.includes(key)));
  const cells = [...COLUMNS.map((key) => json[key]), ...PLACE_COLUMNS.map((key) => valueAt(place, key))];
  return [...(cells as CsvCell[]), stringifyExact(rest)];
}

async function* csvLines(batches: Batches): AsyncIterable<string> {
  yield csvLine([...COLUMNS, ...PLACE_COLUMNS, "rest"]);
  for await (const batch of batches) for (const event of batch) yield csvLine(csvRow(event));
}

/** A line of a log can hold characters that a terminal obeys and that JSON leaves as they are. */
const TERMINAL_CODES = /[^\P{Cc}\t\r\n]/gu;

async function* ended(lines: AsyncIterable<string>): AsyncIterable<string> {
  for await (const line of lines) yield `${line.replace(TERMINAL_CODES, escapeCharacter)}\n`;
}

export const eventsCommand = readingCommand(
  "events",
  "Print the event log. Unfiltered JSON Lines import back to the same states.",
  "dreamscope events session.mcap > session.jsonl",
  'dreamscope events session.mcap --where "arm:far frame:300..500" --format csv',
)
  .option("--where <filter>", "only the events that match")
  .addOption(new Option("--format <format>", "how to print them").choices(["jsonl", "csv"]).default("jsonl"))
  .action(async (inputs: string[], flags: Flags) => {
    // A mistake is reported before an import that may be long.
    whereFilter(flags.where);
    const { recording } = await openArguments(inputs, importOptionsFrom(flags));
    const filter = whereFilter(flags.where, recording);
    const batches = batchesOf(recording, filter);
    const count = filter ? undefined : recording.eventCount;
    await printAll(
      ended(flags.format === "csv" ? csvLines(batches) : eventLogLines(recording.manifest, batches, count)),
    );
  });
