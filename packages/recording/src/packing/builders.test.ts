import { builderFor, ENVELOPE, type EventType } from "@dreamscope/core";
import { expect, it } from "vitest";
import { compilePacking, packingLayout } from "./event-packing";
import { FLAT } from "./points";

const FREQUENT: EventType[] = [
  "body",
  "step",
  "position",
  "route",
  "queue",
  "leash",
  "presence",
  "entity",
  "identity",
  "physics",
  "motion",
  "command",
  "message",
];

it.each(compilePacking(packingLayout(FREQUENT)).types)(
  "core's builder is in step with the layout of $type events",
  ({ type, rows }) => {
    const isPlain = (at: number) => rows.members.find(({ column }) => column === at)?.form === FLAT.none;
    expect(builderFor(type, ENVELOPE, [...rows.names, "another"], isPlain)).toBeUndefined();
    expect(builderFor(type, ENVELOPE, rows.names, isPlain)).toBeDefined();
  },
);
