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
