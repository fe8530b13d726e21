import { InputError } from "@dreamscope/core";
import type { DataFile } from "./data-file";
import type { FileKind } from "./header";
import { type Parser, parseEntry } from "./read-record";
import { readIndoorCell, readLandblockInfo, readTerrain } from "./records/landblock";
import { readGaits, readMetresPerFrame } from "./records/motion";
import { ITERATION_ID, REGION_ID, readIteration, readRegion } from "./records/region";
import { readEnvironment, readModel, readSetup } from "./records/shapes";

export interface FileVerification {
  /** How many entries each directory has, of any kind. */
  readonly entries: Readonly<Record<FileKind, number>>;
  readonly kinds: readonly { readonly kind: string; readonly records: number; readonly failed: number }[];
  /** Records and directory nodes that could not be read. */
  readonly failed: number;
  /** The messages of the first of those. */
  readonly problems: readonly string[];
}

interface RecordKind {
  readonly kind: string;
  readonly matches: (id: number) => boolean;
  readonly parse: Parser<unknown>;
}

const MOST_LISTED = 1000;

const startsWith = (prefix: number) => (id: number) => id >>> 24 === prefix;
const ITERATION: RecordKind = {
  kind: "iteration",
  matches: (id) => id === ITERATION_ID,
  parse: readIteration,
};

/** The first that matches counts. */
const KINDS: Readonly<Record<FileKind, readonly RecordKind[]>> = {
  portal: [
    ITERATION,
    { kind: "region", matches: (id) => id === REGION_ID, parse: readRegion },
    { kind: "model", matches: startsWith(0x01), parse: readModel },
    { kind: "setup", matches: startsWith(0x02), parse: readSetup },
    { kind: "environment", matches: startsWith(0x0d), parse: readEnvironment },
    { kind: "motion table", matches: startsWith(0x09), parse: readGaits },
    { kind: "animation", matches: startsWith(0x03), parse: readMetresPerFrame },
  ],
  cell: [
    ITERATION,
    { kind: "terrain", matches: (id) => (id & 0xffff) === 0xffff, parse: readTerrain },
    { kind: "landblock info", matches: (id) => (id & 0xffff) === 0xfffe, parse: readLandblockInfo },
    { kind: "indoor cell", matches: (id) => (id & 0xffff) >= 0x100, parse: readIndoorCell },
  ],
};

/** Streams through both directories, so that memory stays flat. */
export async function verifyFiles(
  files: Readonly<Record<FileKind, DataFile>>,
  onProgress?: (share: number) => void,
): Promise<FileVerification> {
  const entries = { portal: 0, cell: 0 };
  const tallies = new Map<string, { kind: string; records: number; failed: number }>();
  const problems: string[] = [];
  let failed = 0;
  const addProblem = (error: unknown): void => {
    if (!(error instanceof InputError)) throw error;
    if (failed++ < MOST_LISTED) problems.push(error.message);
  };
  for (const name of ["portal", "cell"] as const) {
    for await (const entry of files[name].entries()) {
      if (entry instanceof InputError) {
        addProblem(entry);
        continue;
      }
      entries[name]++;
      // The cell file is most of the work, and its ids are spread evenly.
      onProgress?.(name === "cell" ? entry.id / 2 ** 32 : 0);
      const { kind, parse } = KINDS[name].find(({ matches }) => matches(entry.id)) ?? {};
      if (!kind || !parse) continue;
      const tally = tallies.get(kind) ?? { kind, records: 0, failed: 0 };
      tallies.set(kind, tally);
      tally.records++;
      await parseEntry(files[name], entry, parse).catch((error: unknown) => {
        addProblem(error);
        tally.failed++;
      });
    }
  }
  return { entries, kinds: [...tallies.values()], failed, problems };
}
