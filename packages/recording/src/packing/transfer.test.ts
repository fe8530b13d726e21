import { EVENT_TYPES } from "@dreamscope/core";
import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { expect, it } from "vitest";
import { packForTransfer, unpackTransferred } from "./transfer";

it("carries any events, in any order, to another thread bit for bit", () => {
  const property = fc.property(fc.array(anyEvent(EVENT_TYPES), { maxLength: 12 }), (events) => {
    expect(unpackTransferred(packForTransfer(events))).toEqual(events);
  });
  fc.assert(property, { examples: [[[]]] });
});

it.each(EVENT_TYPES)("carries a run of %s events, which outgrows its first buffer", (type) => {
  const events = fc.sample(anyEvent([type]), { numRuns: 300, seed: 1 });
  const sent = structuredClone(packForTransfer(events));
  expect(sent.words.length).toBeGreaterThan(1024);
  expect(unpackTransferred(sent)).toEqual(events);
});

it("tells 0 from -0, in a table that holds each value once", () => {
  const [event] = fc.sample(anyEvent(["marker"]), { numRuns: 1, seed: 1 });
  const times = [0, -0, Number.NaN, 0, -0];
  const events = unpackTransferred(packForTransfer(times.map((time) => ({ ...event, time }))));
  expect(events.map(({ time }) => time)).toEqual(times);
});
