import { expect, test } from "vitest";
import { currentShadowOf, whyBodyIsUnknown } from "./unknowns";

const contextOf = (format: string, frame: number) =>
  ({ recording: { manifest: { sources: [{ format }] } }, moment: { frame } }) as never;

test("a log's body is called old once its line has passed, and a capture's is not", () => {
  const entity = { body: { frame: 10, provenance: "recorded" } } as never;
  expect(whyBodyIsUnknown(entity, contextOf("openac-log", 10))).toBeUndefined();
  expect(whyBodyIsUnknown(entity, contextOf("openac-log", 11))).toContain("frame 10");
  expect(whyBodyIsUnknown(entity, contextOf("pcap", 11))).toBeUndefined();
  expect(whyBodyIsUnknown({ presence: { noBody: "falling" } } as never, contextOf("pcap", 11))).toContain(
    "falling",
  );
});

test("a collision shadow holds only in the frame that gave it", () => {
  const shadow = { cell: 1, x: 1, y: 2, z: 3 };
  const entity = { presence: { frame: 10, shadow } } as never;
  expect([10, 11].map((frame) => currentShadowOf(entity, frame))).toEqual([shadow, undefined]);
});
