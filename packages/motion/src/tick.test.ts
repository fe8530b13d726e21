import { distanceBetween, facing, headingOf, offsetBetween, PhysicsState, vec } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import type { Motion } from "./dead-reckoning";
import { receiveCommand, receivePhysicsState, receiveVector } from "./messages";
import type { Settings } from "./settings";
import { at, BLOCKED, CREATURE, INDOORS, only, Rig, TARGET } from "./testing/rig";

const START = at(12, 12);
const close = (x: number, y: number, z = 0) => ({
  x: expect.closeTo(x, 3),
  y: expect.closeTo(y, 3),
  z: expect.closeTo(z, 3),
});

function travel(motion: Partial<Motion>, seconds = 1, rig = new Rig({ place: START })) {
  rig.command(motion).run(seconds);
  return offsetBetween(START, rig.mover.place);
}

describe("dead reckoning", () => {
  it.each([
    ["runs at 4 m/s", { forward: "run" }, close(0, 4)],
    ["runs at its speed factor", { forward: "run", forwardSpeed: 2.5 }, close(0, 10)],
    ["walks at 3.12 m/s", { forward: "walk" }, close(0, 3.12)],
    ["sidesteps right at 1.25 m/s", { sidestepSpeed: 1 }, close(1.25, 0)],
    ["stands for any other command", { forward: "dead" }, close(0, 0)],
    ["stands while it turns to a heading", { kind: "turn-to-heading", forward: "run" }, close(0, 0)],
    ["ignores a speed that is not a number", { forward: "run", forwardSpeed: Number.NaN }, close(0, 0)],
  ] as const)("%s", (_, motion, offset) => {
    expect(travel(motion)).toEqual(offset);
  });

  it("turns clockwise at 1.5 rad/s", () => {
    const rig = new Rig().command({ turnSpeed: 1 });
    rig.run(1);
    expect(headingOf(rig.mover.rotation)).toBeCloseTo(85.944, 2);
  });

  it("goes the way that the body faces, by its scale", () => {
    expect(
      travel({ forward: "run" }, 1, new Rig({ place: START, rotation: facing(90), scale: 0.5 })),
    ).toEqual(close(2, 0));
  });

  it("stops 1.5 s after the last word of the entity, and goes on at the next", () => {
    const rig = new Rig({ place: START });
    const { y } = travel({ forward: "run" }, 5, rig);
    expect(Math.abs(y - 6)).toBeLessThanOrEqual(0.201);
    expect(rig.tick()).toEqual([]);
    rig.packet(rig.mover.place);
    expect(only(rig.tick(), "step")).toMatchObject([{ driver: "animation" }]);
  });

  it.each([
    ["charges", 0x10, 0, 5],
    ["runs if it cannot walk", 0x2, 100, 5],
    ["runs to a goal past the threshold", 0x3, 15, 5],
    ["walks to a goal within it", 0x3, 100, 3.12],
    ["walks if it cannot run", 0x1, 0, 3.12],
  ])("in a move-to %s", (_, options, runThreshold, metres) => {
    const motion = {
      kind: "move-to-position",
      destination: at(52, 12),
      runRate: 2,
      options,
      runThreshold,
    } as const;
    expect(travel(motion)).toEqual(close(metres, 0));
  });

  it("prefers the target's body to the message's point, and stops short of it", () => {
    const rig = new Rig({ place: START });
    rig.target = { place: at(9, 12), radius: 0.5 };
    const motion = {
      kind: "move-to-object",
      target: TARGET,
      destination: at(52, 12),
      stopDistance: 1,
    } as const;
    expect(travel(motion, 1, rig)).toEqual(close(-2, 0));
    expect(headingOf(rig.mover.rotation)).toBeCloseTo(270, 3);
  });

  it("keeps a runner that reports once a second from snapping", () => {
    const effects = (rig: Rig) =>
      [1, 2, 3].map((second) => {
        rig.run(1);
        return rig.packet(at(0, 8 * second)).route.effect;
      });
    expect(effects(new Rig())).toEqual(["snapped", "snapped", "snapped"]);
    expect(effects(new Rig().command({ forward: "run", forwardSpeed: 2 }))).not.toContain("snapped");
  });

  it("gives way to the queue, which replaces its step", () => {
    const rig = new Rig().command({ forward: "run" }).enqueue(3);
    expect(only(rig.tick(), "step")).toMatchObject([{ driver: "queue", wanted: close(0.4, 0) }]);
  });
});

describe.each(["overwrite", "accumulate"] as Settings["leashMode"][])("a leash in %s mode", (leashMode) => {
  const runner = (place = at(0)) =>
    new Rig({ place }, { leashMode, motionTimeout: Infinity }).command({ forward: "run", forwardSpeed: 2 });
  const leastBrake = (rig: Rig, seconds: number) =>
    Math.min(...only(rig.run(seconds), "step").map(({ brake = 1 }) => brake));

  it("stays slack while packets keep arming it", () => {
    const rig = runner();
    for (let packets = 0; packets < 10; packets++) {
      rig.packet(rig.mover.place);
      expect(leastBrake(rig, 1)).toBe(1);
    }
  });

  it("holds a silent runner within its length only if it accumulates", () => {
    const rig = runner(at(0, 0, 0, INDOORS)).arm();
    rig.run(10);
    expect(distanceBetween(at(0), rig.mover.place) < 20).toBe(leashMode === "accumulate");
  });

  it("brakes the tick after one long step, and after that only if it accumulates", () => {
    const rig = runner().arm();
    rig.tick(2);
    expect(leastBrake(rig, 0.05)).toBeCloseTo(0.85, 4);
    expect(leastBrake(rig, 0.05) < 1).toBe(leashMode === "accumulate");
  });

  it("does nothing once it is disarmed", () => {
    const rig = runner().arm(49);
    rig.mover.leash = rig.mover.leash && { ...rig.mover.leash, armed: false };
    expect([leastBrake(rig, 1), rig.mover.leash?.offset]).toEqual([1, 49]);
  });
});

describe("sticky", () => {
  const stuckTo = (x: number) =>
    Object.assign(new Rig({ place: START, radius: 0.5 }), { target: { place: at(x, 12, 3), radius: 0.5 } });

  it("closes or opens the gap on the level, over the queue's head", () => {
    expect(travel({ stickTo: TARGET }, 0.9, stuckTo(15).enqueue(1))).toEqual(close(1.7, 0));
    expect(travel({ stickTo: TARGET }, 0.9, stuckTo(12.5))).toEqual(close(-0.8, 0));
  });

  it("lapses after a second", () => {
    expect(travel({ stickTo: TARGET }, 3, stuckTo(60)).x).toBeCloseTo(5, 3);
  });

  it("keeps the queue from stalling", () => {
    const rig = Object.assign(stuckTo(15).enqueue(1), { terrain: BLOCKED });
    expect(only(rig.command({ stickTo: TARGET }).run(0.9), "queue")).toEqual([]);
    expect(only(rig.run(1), "queue")[0]?.change).toBe("stalled");
  });
});

describe("flight", () => {
  it("follows a vector up and down again, and the landing clears the queue", () => {
    const rig = new Rig({ place: START }).enqueue(1);
    receiveVector(rig.mover, { type: "vector", guid: CREATURE, velocity: vec(2, 0, 4.9) }, 0);
    const drafts = rig.run(2);
    expect(Math.max(...only(drafts, "body").map(({ place }) => place.z))).toBeCloseTo(1.225, 3);
    expect(only(drafts, "queue")).toMatchObject([{ clearedBy: "landing" }]);
    expect(rig.mover).toMatchObject({ contact: true, place: { x: expect.closeTo(14.05, 0.8), z: 0 } });
  });

  it("takes a missile from its create, at 50 m/s at most, until it is no longer drawn", () => {
    const rig = new Rig({ place: START, physicsState: PhysicsState.Missile, velocity: vec(80, 0, 0) });
    expect(travel({}, 0.5, rig)).toEqual(close(25, 0));
    expect(receivePhysicsState(rig.mover, PhysicsState.Missile | PhysicsState.NoDraw)).toMatchObject([
      { drawn: false },
    ]);
    expect(travel({}, 0.5, rig)).toEqual(close(25, 0));
  });
});

it("a body is not ticked out of range, nor on the frame on which it comes back", () => {
  const rig = new Rig().enqueue(3);
  rig.player = at(100);
  expect(rig.run(1)).toEqual([]);
  rig.player = at(90);
  expect(rig.ticks(2, (drafts) => only(drafts, "body").length)).toEqual([0, 1]);
});

it("the local player stands where it reports, unless the report is not valid", () => {
  const { mover } = new Rig({ isLocal: true });
  for (const x of [7, Number.NaN])
    receiveCommand(mover, { type: "command", guid: CREATURE, action: "position", place: at(x) }, 0);
  expect(mover.place).toEqual(at(7));
});
