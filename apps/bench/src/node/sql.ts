import { openDatabase } from "@dreamscope/cli/sql-database";
import { crowdRecording, eventsLabel } from "../crowd";
import type { Section } from "../section";
import { median } from "../statistics";
import { openFile, readAll } from "./file-source";

const GROUPING = "SELECT guid, count(*) AS bodies, max(place.z) FROM body GROUP BY guid";
const ROUNDS = 5;

/** By the clock: the engine has a thread of its own, and stores one batch while the next is read. */
async function clocked(task: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await task();
  return performance.now() - began;
}

export const sql: Section = {
  name: "sql",
  title: "SQL",
  async *run({ large }) {
    const path = await crowdRecording(large);
    let bodies = 0;
    const value = await clocked(() => readAll(path, ({ type }) => (bodies += Number(type === "body"))));
    const baseline = { name: "a plain read", value };
    const database = await openDatabase([{ name: "crowd", recording: await openFile(path) }]);
    async function group(): Promise<void> {
      const counted = (await database.query(GROUPING)).rows.reduce(
        (sum, [, count]) => sum + Number(count),
        0,
      );
      if (counted !== bodies) throw new Error(`The query counts ${counted} bodies of ${bodies}.`);
    }
    try {
      const measure = `Group the bodies of ${eventsLabel(large)} events`;
      const first = await clocked(group);
      yield {
        measure: `${measure}, with the engine's start`,
        unit: "ms",
        ours: first,
        baseline,
        target: { timesAtMost: 2 },
      };
      const times = [];
      while (times.length < ROUNDS) times.push(await clocked(group));
      yield {
        measure: `${measure} again`,
        unit: "ms",
        ours: median(times),
        baseline,
        target: { timesAtMost: 0.1 },
      };
    } finally {
      await database.close();
    }
  },
};
