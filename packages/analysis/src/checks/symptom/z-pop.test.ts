import type { Draft } from "@dreamscope/core";
import { expect, it } from "vitest";
import { at, runCheck } from "../../testing/check-events";
import { bodyAt, RUNNER, spot } from "../../testing/recordings";
import { zPop } from "./z-pop";

it.each([
  [true, "passed"],
  [false, "failed"],
])(
  "in a log without routes, a lift by a packet with teleportAdvanced %s has %s",
  (teleportAdvanced, status) => {
    const place = spot(1, 5, 104);
    const packet: Draft = {
      type: "position",
      guid: RUNNER,
      place,
      cause: "update",
      gate: "Apply",
      teleportAdvanced,
    };
    const events = [
      ...at(0, bodyAt(RUNNER, spot(1))),
      ...at(1, packet, { ...bodyAt(RUNNER, place), cause: "packet" }),
    ];
    expect(runCheck(zPop, events).status).toBe(status);
  },
);
