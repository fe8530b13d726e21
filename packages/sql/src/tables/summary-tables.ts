// The tables that come from a recording's index and its checks, and not from single events.
import { runChecks } from "@dreamscope/analysis";
import { kindOf, type Layout } from "@dreamscope/core";
import { COUNT, columnsOf, FLAG, ID, NUMBER, type Table, type TableSource, TEXT } from "./table";

export interface SummaryTable extends Table {
  records(source: TableSource): Promise<readonly Record<string, unknown>[]>;
}

function summaryTable<Name extends string>(
  name: string,
  about: string,
  layouts: Record<Name, Layout>,
  records: (source: TableSource) => Promise<Record<NoInfer<Name>, unknown>[]>,
): SummaryTable {
  return { name, about, columns: columnsOf(layouts), records };
}

const entities = summaryTable(
  "entities",
  "Each GUID that was ever in the world, with the last name that it was given.",
  {
    guid: ID,
    name: TEXT,
    kind: TEXT,
    placeholder: FLAG,
    packets: COUNT,
    firstFrame: COUNT,
    goneAtFrame: COUNT,
  },
  async ({ recording }) =>
    (await recording.directory()).entities.map(({ guid, name, kind, placeholder, packets, lifetimes }) => ({
      guid,
      name,
      kind: kind ?? kindOf({ guid }),
      placeholder,
      packets,
      firstFrame: lifetimes[0]?.from,
      goneAtFrame: lifetimes.at(-1)?.to,
    })),
);

const findings = summaryTable(
  "findings",
  "What each built-in check found of each entity: the first time, and how many times in all.",
  {
    frame: COUNT,
    event: COUNT,
    check: TEXT,
    guid: ID,
    name: TEXT,
    message: TEXT,
    accepted: TEXT,
    count: COUNT,
    lastFrame: COUNT,
  },
  async ({ recording, report }) => [...(await (report?.() ?? runChecks(recording))).findings],
);

const recordings = summaryTable(
  "recordings",
  "One row for each recording.",
  { id: TEXT, frames: COUNT, events: COUNT, durationSeconds: NUMBER, startTime: NUMBER },
  async ({ recording: { id, frames, eventCount, manifest } }) => [
    {
      id,
      frames,
      events: eventCount,
      durationSeconds: manifest.durationSeconds,
      startTime: manifest.startTime,
    },
  ],
);

export const SUMMARY_TABLES: readonly SummaryTable[] = [entities, findings, recordings];
