import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { eventToLine, type WorldEvent } from "@dreamscope/core";
import type { Row, Section } from "../section";
import { openFile, readAll } from "./file-source";
import { openJsonMcap } from "./json-mcap";
import { medianSeek } from "./seeks";
import { type Subject, subjects } from "./subjects";
import { race } from "./timing";

const BASELINE = "JSON in MCAP";

type Pass = (visit: (event: WorldEvent) => void) => Promise<void>;

async function digestOfPass(pass: Pass): Promise<string> {
  const hash = createHash("sha256");
  await pass((event) => hash.update(eventToLine(event)));
  return hash.digest("hex");
}

async function* seekRows({ label, recording, baseline, denseBaseline, states }: Subject): AsyncIterable<Row> {
  const theirs = (path: string): Promise<number> => medianSeek({ open: () => openJsonMcap(path), states });
  const row = {
    measure: `Seek, ${label}`,
    unit: "ms",
    ours: await medianSeek({ open: () => openFile(recording), states }),
  } as const;
  yield { ...row, baseline: { name: BASELINE, value: await theirs(baseline) }, target: { timesFaster: 10 } };
  if (denseBaseline)
    yield { ...row, baseline: { name: "the same, with our keyframes", value: await theirs(denseBaseline) } };
}

async function readRow({ label, recording, baseline, rounds }: Subject): Promise<Row> {
  const ourPass: Pass = (visit) => readAll(recording, visit);
  const theirPass: Pass = async (visit) => (await openJsonMcap(baseline)).read(visit);
  if ((await digestOfPass(ourPass)) !== (await digestOfPass(theirPass)))
    throw new Error(`The events of the ${label} come back changed.`);
  const ignore = (): void => undefined;
  const [ours, value] = await race(
    rounds,
    () => ourPass(ignore),
    () => theirPass(ignore),
  );
  return {
    measure: `Full read, ${label}`,
    unit: "ms",
    ours,
    baseline: { name: BASELINE, value },
    target: { timesFaster: 8 },
  };
}

const sizeRow = ({ label, recording, baseline }: Subject): Row => ({
  measure: `File size, ${label}`,
  unit: "bytes",
  ours: statSync(recording).size,
  baseline: { name: BASELINE, value: statSync(baseline).size },
  target: { timesAtMost: 0.45 },
});

export const format: Section = {
  name: "format",
  title: "Seeking, reading and size",
  async *run({ small }) {
    const all: Subject[] = [];
    for await (const subject of subjects(small)) all.push(subject);
    yield* all.map(sizeRow);
    // A seek keeps its events, after which the engine allocates events as long-lived, and a read is slower.
    const timed = all.filter(({ isTiny }) => !isTiny);
    for (const subject of timed) yield await readRow(subject);
    for (const subject of timed) yield* seekRows(subject);
  },
};
