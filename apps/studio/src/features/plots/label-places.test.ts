import { expect, it } from "vitest";
import { placeLabels } from "./label-places";

const area = { from: 0, to: 999, low: 0, high: 100, width: 1000, height: 100 };

/** A value of 20 that is 80 within the stretches. */
function curveHighIn(...stretches) {
  const frames = Float64Array.from({ length: 1000 }, (_, frame) => frame);
  const values = frames.map((frame) =>
    stretches.some(([from, to]) => frame >= from && frame <= to) ? 80 : 20,
  );
  return { frames, min: values, max: values, end: 999 };
}

const covers = ({ left, width }, x) => left <= x && x <= left + width;
const label = { value: 50, width: 100 };

it("leaves every crossing in sight", () => {
  expect(covers(placeLabels([label], [curveHighIn()], area)[0], 950)).toBe(true);
  const [box] = placeLabels([label], [curveHighIn([950, 999]), curveHighIn([790, 870])], area);
  expect([790, 870, 950].filter((x) => covers(box, x))).toEqual([]);
});

it("keeps off a line that runs just over the threshold, and off another label", () => {
  const [alone] = placeLabels([{ value: 75, width: 100 }], [curveHighIn([0, 999])], area);
  expect(alone.top).toBeGreaterThan(25);
  const [first, second] = placeLabels([label, { value: 52, width: 100 }], [curveHighIn()], area);
  expect(Math.abs(first.top - second.top) >= first.height || !covers(first, second.left + 50)).toBe(true);
});
