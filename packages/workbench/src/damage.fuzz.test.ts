import { filterEvents, requireFilter, runChecks } from "@dreamscope/analysis";
import { eventToLine, InputError } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { anyCut, anyDamage, damaged } from "@dreamscope/fixtures/testing/damage";
import { bytesSource, type Recording, writeRecording } from "@dreamscope/recording";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openableFrom, openInputs } from "./open-inputs";

const { events, manifest } = simulate("crowd", { entities: 4, seconds: 4 });
const file = await writeRecording(events, manifest, {
  chunkEvents: 200,
  keyframeEvents: 400,
  summaryEvents: 800,
});

const open = async (bytes: Uint8Array) =>
  (await openInputs([await openableFrom(bytesSource(bytes))])).recording;

const anyMishap = fc.oneof(
  anyCut(file.length).map((at) => [{ at, removed: file.length, added: new Uint8Array() }]),
  { arbitrary: anyDamage(file.length), weight: 2 },
);

it("checks what is left of a damaged recording, and blames the client for none of the damage", async () => {
  expect((await runChecks(await open(file))).findings).toEqual([]);
  let withGaps = 0;
  const property = fc.asyncProperty(anyMishap, async (edits) => {
    const recording = await open(damaged(file, edits)).catch(
      (error) => void expect(error).toBeInstanceOf(InputError),
    );
    if (!recording) return;
    const { findings, checks, gaps } = await runChecks(recording);
    expect([findings, checks.filter(({ error }) => error)]).toEqual([[], []]);
    expect(gaps.length > 0).toBe(recording.gaps.length > 0);
    withGaps += Math.sign(gaps.length);
  });
  await fc.assert(property);
  expect(withGaps).toBeGreaterThan(0);
});

it("matches no event by a state that the damage has made stale", async () => {
  const filter = requireFilter("queue.depth>1");
  const matchesIn = async (recording: Recording) => {
    const lines = [];
    for await (const batch of filterEvents(recording, filter))
      lines.push(...batch.map((event) => ({ frame: event.frame, line: eventToLine(event) })));
    return lines;
  };
  const truth = await matchesIn(await open(file));
  expect(truth.length).toBeGreaterThan(100);
  const property = fc.asyncProperty(anyMishap, async (edits) => {
    const recording = await open(damaged(file, edits)).catch(() => undefined);
    if (!recording) return;
    const found = await matchesIn(recording);
    const isSound = ({ frame }: { frame: number }) =>
      frame < recording.frames && !recording.gaps.some(({ from, to }) => from <= frame && frame <= to);
    expect(found.filter(isSound)).toEqual(truth.filter(isSound));
  });
  await fc.assert(property);
});
