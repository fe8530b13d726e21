import { runChecks } from "@dreamscope/analysis";
import { simulate } from "@dreamscope/fixtures";
import { createMemoryStore, openRecording, writeRecording } from "@dreamscope/recording";
import { expect, it } from "vitest";
import type { Run } from "../../worker/runs";
import { continueChecks } from "./service";

const { events, manifest } = simulate("run-out-and-back", { fault: "symptom/freeze" });
const bytes = await writeRecording([...events], manifest, { chunkEvents: 1000 });
const whole = await runChecks(await openRecording(bytes));

/** A file of which the first part is written. */
async function begun() {
  const source = createMemoryStore("run");
  async function writeTo(share: number) {
    await source.write(bytes.slice(await source.size(), Math.floor(bytes.length * share)));
  }
  const open = async (): Promise<Run> => ({
    handle: 1,
    signal: new AbortController().signal,
    source,
    recording: await openRecording(source),
  });
  await writeTo(0.5);
  return { run: await open(), writeTo, open };
}

async function settle(run: Run, growing: boolean) {
  for (;;) {
    const progress = await continueChecks(run, { register: null, solids: 0, growing });
    if (progress.stage !== "running") return progress;
  }
}

it("follows an import, and ends with the whole recording's report once that is opened anew", async () => {
  const { run, writeTo, open } = await begun();
  const early = await settle(run, true);
  expect(early.stage).toBe("following");
  expect(early.report.findings.length).toBeGreaterThan(0);
  expect(early.report).not.toEqual(whole);
  await writeTo(1);
  expect(await settle(await open(), false)).toEqual({ stage: "done", share: 1, report: whole });
});

it("judges an unfinished file to its end, and takes that back when it grows", async () => {
  const { run, writeTo } = await begun();
  expect(await settle(run, false)).toMatchObject({ stage: "done", report: await runChecks(run.recording) });
  for (const [share, stage] of [
    [0.9, "following"],
    [1, "done"],
  ] as const) {
    await writeTo(share);
    await run.recording.refresh();
    expect((await settle(run, false)).stage).toBe(stage);
  }
  expect((await settle(run, false)).report).toEqual(whole);
});
