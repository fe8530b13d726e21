import { toCellId, toGuid } from "@dreamscope/core";
import { expect, it } from "vitest";
import { at, runCheck } from "../../testing/check-events";
import { drift } from "./drift";

const guid = toGuid(0x80000001);
const place = (x: number) => ({ cell: toCellId(0xa9b40001), x, y: 10, z: 0 });
const body = (seconds: number, x: number) => at(seconds * 30, { type: "body", guid, place: place(x) });

/** The body is seen 7 m off every 2 s, as in OpenAC's log. */
function messagesOf(seconds: number, ...after) {
  const apart = Array.from({ length: seconds / 2 + 1 }, (_, step) => body(1 + 2 * step, 17));
  const events = [at(0, { type: "position", guid, place: place(10), cause: "update" }), ...apart, ...after];
  return runCheck(drift, events.flat()).findings.flatMap(({ occurrences }) =>
    occurrences.map(({ message }) => message.replace(/.*up to /, "")),
  );
}

it("gives the whole length of a drift, however it ends", () => {
  expect(messagesOf(2)).toEqual([]);
  expect(messagesOf(10)).toEqual(["7.00 m away for 10.0 s."]);
  expect(messagesOf(10, body(50, 10))).toEqual(["7.00 m away for 10.0 s."]);
});

it("tells once of one that goes on", () => {
  expect(messagesOf(100)).toEqual(["7.00 m away for 32.0 s and more."]);
});
