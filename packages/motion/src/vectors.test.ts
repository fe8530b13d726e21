// Figures worked out from the rules, apart from this code. Where the client's two revisions differ, they are revision B's.
import {
  type Draft,
  distanceBetween,
  FACING_NORTH,
  facing,
  isNewerStamp,
  length,
  offsetBetween,
  rotate,
  toCellId,
  vec,
  worldPoint,
  wrapOutdoors,
} from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { gatePosition, type PositionStamps } from "./gate";
import { isFullyConstrained } from "./leash";
import type { Settings } from "./settings";
import { at, BLOCKED, CREATURE, INDOORS, OUTDOORS, only, Rig } from "./testing/rig";

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));

describe("coordinates", () => {
  it("1: a point takes the outdoor cell that holds it", () => {
    const place = wrapOutdoors(at(130.5, 11.5));
    expect(place).toEqual({ cell: 0xa9b40029, x: 130.5, y: 11.5, z: 0 });
    expect(place && worldPoint(place)).toEqual(vec(32578.5, 34571.5, 0));
  });

  it("2: a wrap crosses landblocks, forgives an edge, and fails off the world", () => {
    expect(wrapOutdoors(at(200, -10))).toEqual({ cell: 0xaab30008, x: 8, y: 182, z: 0 });
    expect(wrapOutdoors(at(-0.0001, 24))).toEqual({ cell: 0xa9b40002, x: 0, y: 24, z: 0 });
    expect(wrapOutdoors(at(-1, 5, 0, toCellId(1)))).toBeUndefined();
  });

  it("3: distance spans landblocks, in three dimensions", () => {
    const [from, to] = [at(190, 10, 0, toCellId(0xa9b40039)), at(1, 14, 12, toCellId(0xaab40001))];
    expect(offsetBetween(from, to)).toEqual(vec(3, 4, 12));
    expect(distanceBetween(from, to)).toBe(13);
  });

  it("4: heading 90 faces east", () => {
    const { w, x, y, z } = facing(90);
    expect([w, x, y, z]).toEqual(near(Math.SQRT1_2, 0, 0, -Math.SQRT1_2));
    expect(Object.values(rotate(facing(90), vec(0, 1, 0)))).toEqual(near(1, 0, 0));
  });
});

describe("the gate", () => {
  const stamps = (instance: number, position: number, teleport: number, forcePosition = 0) => {
    return { instance, position, teleport, forcePosition };
  };
  const gate = (stored: PositionStamps, incoming: PositionStamps, isLocal: boolean) =>
    gatePosition(
      stored,
      { guid: CREATURE, place: at(1), rotation: FACING_NORTH, grounded: true, stamps: incoming },
      isLocal,
    );

  it.each([
    [5, 5, false],
    [65535, 0, true],
    [0, 65535, false],
    [0, 32767, true],
    [0, 32768, false],
    [32768, 0, true],
  ])("5: after %i, is %i newer? %s", (a, b, newer) => {
    expect(isNewerStamp(b, a)).toBe(newer);
  });

  it("6: refuses a repeat, an old teleport and another instance, then applies a teleport", () => {
    const stored = stamps(1, 10, 3);
    const refused = [stamps(1, 10, 3), stamps(1, 11, 2), stamps(2, 11, 3)].map((s) => gate(stored, s, false));
    expect(refused).toMatchObject(
      ["position", "teleport", "instance"].map((refusal) => {
        return { position: { gate: "Rejected", refusal }, stamps: stored };
      }),
    );
    expect(gate(stored, stamps(1, 11, 4), false)).toMatchObject({
      position: { gate: "Apply", teleportAdvanced: true },
      stamps: stamps(1, 11, 4),
    });
  });

  it("7: forces the local player to an older position, and no remote", () => {
    const [stored, packet] = [stamps(1, 10, 3, 0), stamps(1, 9, 4, 1)];
    expect(gate(stored, packet, true)).toMatchObject({
      position: { gate: "ForcePosition" },
      stamps: stamps(1, 9, 3, 1),
    });
    expect(gate(stored, packet, false)).toMatchObject({ position: { gate: "Rejected" }, stamps: stored });
  });
});

describe("the arms", () => {
  it.each([
    [95.99, true, "SteadyStateInterpolate"],
    [96, true, "FarSnapPlacement"],
    [96, false, "AirborneSnap"],
  ])("8: at %f m with body contact %s, %s arms the leash", (distance, contact, arm) => {
    const rig = new Rig({ place: at(95) });
    rig.terrain = BLOCKED;
    rig.mover.contact = contact;
    const { route, drafts } = rig.packet(at(distance));
    expect(route.arm).toBe(arm);
    expect(only(drafts, "leash")).toMatchObject([{ armed: true }]);
  });

  it("9: an airborne packet arms the leash only if it is a teleport", () => {
    const airborne = (teleportAdvanced: boolean) => {
      const rig = new Rig().arm(7);
      return [rig.packet(at(0, 0, 200), { grounded: false, teleportAdvanced }).route.arm, rig.mover.leash];
    };
    expect(airborne(true)).toMatchObject([
      "TeleportPlacement",
      { armed: true, offset: 0, anchor: { z: 200 } },
    ]);
    expect(airborne(false)).toMatchObject(["AirborneNoOperation", { armed: true, offset: 7, anchor: at(0) }]);
  });

  it.each([
    [4, "enqueued", [1, 4], 0],
    [4.01, "snapped", [], 4.01],
  ])("10: a near packet %f m from the body is %s", (x, effect, queued, body) => {
    const rig = new Rig().enqueue(1);
    expect(rig.packet(at(x)).route.effect).toBe(effect);
    expect([rig.queued, rig.mover.place]).toEqual([queued, at(body)]);
  });
});

describe("the queue", () => {
  /** What became of the queue and the body on each tick of a body that cannot move. */
  function blocked(...waypoints: number[]): string[] {
    const rig = new Rig().pace(4).enqueue(...waypoints);
    rig.terrain = BLOCKED;
    const happenings = (drafts: Draft[]) => [
      ...only(drafts, "queue").flatMap(({ change, failCount }) =>
        change === "cleared" ? [] : `${change} ${failCount}`,
      ),
      ...only(drafts, "body").flatMap(({ cause, place }) => (cause === "tick" ? [] : `${cause} ${place.x}`)),
    ];
    return rig
      .ticks(40, happenings)
      .flatMap((happened, index) => happened.map((what) => `${index + 1}: ${what}`));
  }

  it("11: prunes a duplicate from the tail, and clears for a target under the body", () => {
    const rig = new Rig().enqueue(1, 2, 2.03);
    expect(rig.queued).toEqual([1, 2.03]);
    expect(rig.enqueue(0.03).queued).toEqual([]);
  });

  it("12: holds twenty, dropping from the head", () => {
    const { queued } = new Rig().enqueue(...Array.from({ length: 21 }, (_, index) => (index + 1) / 10));
    expect([queued.length, queued[0], queued.at(-1)]).toEqual([20, 0.2, 2.1]);
  });

  it.each([
    [4, [0.4, 0.8, 1, 1]],
    [0, [0.375, 0.75, 1, 1]],
  ])("13: catches up at a maximum speed of %i, and retires the waypoint on tick 4", (pace, path) => {
    const rig = new Rig().pace(pace).enqueue(1);
    const ticks = rig.ticks(4, () => ({ x: rig.mover.place.x, depth: rig.queued.length }));
    expect(ticks.map(({ x }) => x)).toEqual(near(...path));
    expect(ticks.map(({ depth }) => depth)).toEqual([1, 1, 1, 0]);
  });

  it("14: recovers a blocked body at its only waypoint", () => {
    expect(blocked(3)).toEqual(["10: stalled 1", "10: recovery 3"]);
  });

  it("15: recovers at the tail after four failures, and lets a close waypoint pass", () => {
    expect(blocked(1, 1.5, 2, 2.5, 3)).toEqual([
      "10: stalled 1",
      "15: stalled 2",
      "20: stalled 3",
      "25: stalled 4",
      "25: recovery 3",
    ]);
    expect(blocked(0.15)).toEqual(["10: reached 0"]);
  });

  it("16: gives a far waypoint one step, then recovers there", () => {
    const rig = new Rig().pace(4).enqueue(150);
    expect(rig.mover.queue.failCount).toBe(4);
    expect(only(rig.tick(), "body").map(({ place }) => place.x)).toEqual(near(0.4, 150));
  });
});

describe("the leash", () => {
  /** A body whose animation asks for `step` metres north in each tick. */
  function runner(leashMode: Settings["leashMode"], step: number, cell = OUTDOORS): Rig {
    const rig = new Rig({ place: at(0, 0, 0, cell) }, { leashMode, motionTimeout: Infinity });
    rig.player = undefined;
    return rig.command({ forward: "run", forwardSpeed: step / 0.05 / 4 });
  }

  function gauge(rig: Rig): (number | undefined)[] {
    const [step] = only(rig.tick(), "step");
    return [step?.brake, step && length(step.braked), rig.mover.leash?.offset];
  }

  it.each([
    ["overwrite", OUTDOORS, 30, 0.4, [0.5, 0.2, 0.2]],
    ["accumulate", OUTDOORS, 30, 0.4, [0.5, 0.2, 30.2]],
    ["overwrite", INDOORS, 8, 0.5, [0.8, 0.4, 0.4]],
    ["accumulate", INDOORS, 8, 0.5, [0.8, 0.4, 8.4]],
  ] as const)(
    "17: in %s mode and cell %i, brakes at an offset of %i",
    (mode, cell, offset, step, expected) => {
      expect(gauge(runner(mode, step, cell).arm(offset))).toEqual(near(...expected));
    },
  );

  it.each([
    ["overwrite", [0, 0, 0], [1, 0.4, 0.4]],
    ["accumulate", [0, 0, 50], [1, 0.4, 50.4]],
  ] as const)(
    "18: in %s mode, stops a body at its end, unless it is airborne",
    (mode, grounded, airborne) => {
      expect(gauge(runner(mode, 0.4).arm(50))).toEqual(near(...grounded));
      // In the air only a stick makes a step.
      const rig = runner(mode, 0).command({ stickTo: CREATURE }).pace(1.6).arm(50);
      rig.target = { place: at(0, 20), radius: 0.5 };
      rig.mover.contact = false;
      expect(gauge(rig)).toEqual(near(...airborne));
    },
  );

  it("19: is fully constrained past nine tenths, armed or not", () => {
    const leash = (offset: number, cell = OUTDOORS) => runner("overwrite", 0, cell).arm(offset).mover.leash;
    const indoors = leash(18.5, INDOORS);
    const disarmed = indoors && { ...indoors, armed: false };
    expect([leash(45), leash(45.01), disarmed, undefined].map(isFullyConstrained)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  it("20: with no packets, never brakes if it overwrites, and creeps if it accumulates", () => {
    const play = (mode: Settings["leashMode"]) => {
      const rig = runner(mode, 0.5).arm();
      return rig.ticks(200, (drafts) => ({
        step: only(drafts, "step")[0]?.braked.y ?? 0,
        travelled: distanceBetween(at(0), rig.mover.place),
        constrained: isFullyConstrained(rig.mover.leash),
      }));
    };
    const overwrite = play("overwrite");
    expect(new Set(overwrite.map(({ step }) => step))).toEqual(new Set([0.5]));
    expect(overwrite[99]?.travelled).toBeCloseTo(50, 4);

    const accumulate = play("accumulate");
    expect(accumulate.findIndex(({ step }) => step < 0.5) + 1).toBe(22);
    expect([accumulate[21]?.step, accumulate[99]?.travelled]).toEqual([
      expect.closeTo(0.49375, 4),
      expect.closeTo(35.3773, 3),
    ]);
    expect(accumulate.findIndex(({ constrained }) => constrained) + 1).toBe(186);
  });
});
