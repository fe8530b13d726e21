import { expect, test } from "vitest";
import { type Box, type Label, layOut } from "./label-layout";

const PICTURE = { x: 0, y: 0, width: 600, height: 400 };
const widthOf = ({ badge }: Label) => (badge ? 16 : 80);
const at = (x: number, y: number, text: string, style: Partial<Label> = {}): Label => ({
  text,
  anchors: [{ x, y }],
  ...style,
});
const meet = (a: Box, b: Box) =>
  Math.min(a.x + a.width, b.x + b.width) > Math.max(a.x, b.x) &&
  Math.min(a.y + a.height, b.y + b.height) > Math.max(a.y, b.y);

test("a pile of names is faded until none overlap, and the selection's stays", () => {
  const names = Array.from({ length: 200 }, (_, index) =>
    at(200 + ((index * 37) % 200), 150 + ((index * 11) % 90), `name ${index}`),
  );
  const toolbar = { x: 0, y: 0, width: 600, height: 150 };
  const placed = layOut([...names, at(300, 200, "selected", { priority: 100 })], widthOf, PICTURE, [toolbar]);
  expect(placed.length).toBeGreaterThan(5);
  expect(placed[0].label.text).toBe("selected");
  const boxes = [toolbar, ...placed.map(({ box }) => box)];
  expect(boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b)))).toEqual([]);
});

test("notes on one point all find room, and their badges line up in order", () => {
  const notes = [1, 2, 3, 4, 5].map((index) => at(300, 200, `note ${index}`, { priority: 50 }));
  const badges = [1, 2, 3].map((index) =>
    at(300, 200, String(index), { badge: "beside", priority: 90 - index }),
  );
  const placed = layOut([...notes, ...badges], widthOf, PICTURE, []);
  expect(placed).toHaveLength(8);
  const row = placed.filter(({ label }) => label.badge).sort((a, b) => a.box.x - b.box.x);
  expect(row.map(({ label }) => label.text)).toEqual(["1", "2", "3"]);
});
