import { applyEvent, applyEvents, copyWorld, createWorld, toFrame, toGuid } from "@dreamscope/core";
import { anyEventStream } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openRecording, writeRecording } from "../index";
import { manifestOf, meteredSource, relay, trueWorld } from "../testing/recordings";

const events = relay(1500);
const write = () => writeRecording(events, manifestOf(), { chunkEvents: 100, keyframeEvents: 300 });

it("applies a run of events as it would each, and leaves an earlier copy alone", () => {
  const twoEntities = anyEventStream(60).map((stream) =>
    stream.map((event) => ("guid" in event ? { ...event, guid: toGuid((event.guid ?? 0) % 2) } : event)),
  );
  const property = fc.property(twoEntities, twoEntities, (past, future) => {
    const [singly, together] = [createWorld(), createWorld()];
    for (const event of past) applyEvent(singly, event);
    applyEvents(together, past);
    const copy = copyWorld(together);
    applyEvents(together, future);
    expect(copy).toEqual(singly);
    for (const event of future) applyEvent(singly, event);
    expect(together).toEqual(singly);
  });
  fc.assert(property);
});

it("asks at once for all that a jump needs", async () => {
  const source = meteredSource(await write());
  const recording = await openRecording(source);
  source.bytesRead = 0;
  const jump = recording.worldAt(toFrame(850));
  const askedAtOnce = source.bytesRead;
  expect(await jump).toEqual(trueWorld(events, 850));
  expect(askedAtOnce).toBeGreaterThan(0);
  expect(source.bytesRead).toBe(askedAtOnce);
});

it("lets go of the events that it jumps away from, and does not fetch them again", async () => {
  const source = meteredSource(await write());
  const recording = await openRecording(source);
  const eventAt = async (frame: number) => {
    await recording.worldAt(toFrame(frame));
    return (await recording.eventsAt(toFrame(frame)))[0];
  };
  const first = await eventAt(850);
  await eventAt(750);
  expect(await eventAt(850)).toBe(first);
  await eventAt(1450);
  source.bytesRead = 0;
  const again = await eventAt(850);
  expect(again).not.toBe(first);
  expect(again).toEqual(first);
  expect(source.bytesRead).toBe(0);
});
