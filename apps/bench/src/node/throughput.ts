import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { runChecks } from "@dreamscope/analysis";
import { openableFrom, recordImport } from "@dreamscope/workbench";
import { crowdRecording, eventsLabel } from "../crowd";
import type { Row, Section } from "../section";
import { crowdLog } from "./event-log";
import { fileSource, openFile, readAll } from "./file-source";
import { medianTime, race } from "./timing";

const ROUNDS = 3;

/** By its events, which is faster than iterating over it. */
function parseLines(path: string): Promise<void> {
  return new Promise((resolve) => {
    createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })
      .on("line", (line) => JSON.parse(line))
      .on("close", resolve);
  });
}

async function importRow(count: number): Promise<Row> {
  const log = await crowdLog(count);
  const record = async (): Promise<string> =>
    recordImport({ write: () => undefined }, [await openableFrom(fileSource(log))], {});
  const [ours, value] = await race(ROUNDS, record, () => parseLines(log));
  return {
    measure: `Import an event log of ${eventsLabel(count)}`,
    unit: "ms",
    ours,
    baseline: { name: "`readline` and `JSON.parse`", value },
    target: { timesAtMost: 2 },
  };
}

async function checksRow(count: number): Promise<Row> {
  const path = await crowdRecording(count);
  async function check(): Promise<void> {
    const broken = (await runChecks(await openFile(path))).checks.find(({ error }) => error);
    if (broken) throw new Error(`${broken.id}: ${broken.error}`);
  }
  // The read goes first, as the checks keep events, after which the engine makes any read slower.
  const value = await medianTime(ROUNDS + 2, () => readAll(path, () => undefined));
  const ours = await medianTime(ROUNDS + 2, check);
  return {
    measure: `All checks on ${eventsLabel(count)}`,
    unit: "ms",
    ours,
    baseline: { name: "a plain read", value },
    target: { timesAtMost: 3 },
  };
}

export const checking: Section = {
  name: "checks",
  title: "Checking",
  async *run({ small }) {
    yield await checksRow(small);
  },
};

export const importing: Section = {
  name: "import",
  title: "Importing",
  async *run({ small }) {
    yield await importRow(small);
  },
};
