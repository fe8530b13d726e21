import { expect, it } from "vitest";
import { compilePacking, packingLayout } from "./event-packing";

it("has spreads that still fit their types' layouts", () => {
  const fitting = compilePacking(packingLayout()).types.filter(({ spread }) => spread);
  expect(fitting.map(({ type }) => type).sort()).toEqual([
    "body",
    "entity",
    "leash",
    "log",
    "message",
    "position",
    "queue",
    "route",
    "step",
  ]);
});
