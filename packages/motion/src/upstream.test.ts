// Outside truth: the inputs and results of OpenAC's own tests of its queue (interpolation_tests.rs) and its gate
// (timestamps.rs) at ccb8b15, put to this model.
import { FACING_NORTH, isNewerStamp, length, ZERO } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { gateCreate, gateDelete, gateMovement, gatePosition, gateUpdate, STAMP_NAMES } from "./gate";
import { advanceQueue, EMPTY_QUEUE, enqueue, recoveryTarget } from "./queue";
import { at, CREATURE, INDOORS } from "./testing/rig";

describe("the queue", () => {
  const pose = (place) => ({ place, rotation: FACING_NORTH });

  /** A queue whose body moves only when the test moves it. */
  function queueOf(targets, start = at(0)) {
    let queue = targets.reduce(
      (held, target) => enqueue(held, pose(start), pose(target), false).queue,
      EMPTY_QUEUE,
    );
    return {
      tick(body = start, { dt = 1 / 30, maxSpeed = 4, sticky = false, contact = true } = {}) {
        const advanced = advanceQueue(queue, { body, contact, sticky, maxSpeed, dt });
        queue = advanced.queue;
        return length(advanced.step ?? ZERO);
      },
      wait(ticks, body = start, options = {}) {
        for (let tick = 0; tick < ticks; tick++) this.tick(body, options);
        return this.depthAndFailures();
      },
      depthAndFailures: () => [queue.waypoints.length, queue.failCount],
      recovery: () => recoveryTarget(queue)?.place,
    };
  }

  it.each([
    { target: 10, maxSpeed: 4, dt: 0.1, step: 0.8 },
    { target: 100, maxSpeed: 4, dt: 0.5, step: 4 },
    { target: 100, maxSpeed: 0, dt: 0.5, step: 3.75 },
    { target: 0.5, maxSpeed: 10, dt: 1, step: 0.5 },
    ...[0, -1, Number.NaN].map((dt) => ({ target: 10, maxSpeed: 4, dt, step: 0 })),
  ])("steps $step m towards $target m, at speed $maxSpeed in $dt s", ({ target, step, ...options }) => {
    expect(queueOf([at(target)]).tick(at(0), options)).toBeCloseTo(step, 4);
  });

  it("drops the oldest of 21 waypoints, so that the second is reached first", () => {
    const queue = queueOf([...Array.from({ length: 20 }, (_, x) => at(x)), at(100)], at(-1));
    expect(queue.depthAndFailures()).toEqual([20, 0]);
    expect([queue.tick(at(1)), queue.depthAndFailures()]).toEqual([0, [19, 0]]);
  });

  it("takes a waypoint 1 cm from the tail for the same one, and one 1 cm from the body for none", () => {
    expect(queueOf([at(5), at(5.01)]).wait(1, at(5))).toEqual([0, 0]);
    expect(queueOf([at(0.01)]).depthAndFailures()).toEqual([0, 0]);
  });

  it("waits while the body is out of contact, through its first window, and while it is sticky", () => {
    expect(queueOf([at(10)]).tick(at(0), { contact: false })).toBe(0);
    expect(queueOf([at(50)]).wait(5, at(0), { dt: 0.016 })).toEqual([1, 0]);
    expect(queueOf([at(2)]).wait(50, at(0), { sticky: true })).toEqual([1, 0]);
  });

  it("gives up a waypoint that a body sliding along a wall cannot reach, and recovers to it", () => {
    const queue = queueOf([at(1, 2)]);
    for (let tick = 0; tick < 10; tick++) queue.tick(at(0, 0.002 * tick));
    expect([queue.depthAndFailures(), queue.recovery()]).toEqual([[0, 1], at(1, 2)]);
  });

  it("keeps its failures through a good window, and recovers to the tail at the fourth", () => {
    const queue = queueOf([10, 11, 12, 13, 14].map((x) => at(x)));
    expect(queue.wait(10)).toEqual([4, 1]);
    for (let tick = 1; tick <= 5; tick++) queue.tick(at(0.2 * tick));
    expect([queue.depthAndFailures(), queue.recovery()]).toEqual([[4, 1], undefined]);
    expect([queue.wait(15, at(1)), queue.recovery()]).toEqual([[1, 4], at(14)]);
  });

  it("counts a blocked waypoint 15 cm away as reached", () => {
    const queue = queueOf([at(0.15)]);
    expect([queue.wait(10), queue.recovery()]).toEqual([[0, 0], undefined]);
  });

  it.each([[[25]], [[1, 25]]])("sends a waypoint over 20 m away indoors to recovery, after %j", (xs) => {
    const inside = (x) => at(x, 0, 0, INDOORS);
    const queue = queueOf(xs.map(inside), inside(0));
    expect([queue.depthAndFailures()[1], queue.recovery()]).toEqual([4, inside(25)]);
    expect(queue.tick()).toBeLessThanOrEqual(0.27);
  });

  it("recovers to the newer of two far waypoints", () => {
    expect(queueOf([at(150), at(160)]).recovery()).toEqual(at(160));
  });
});

describe("the gate", () => {
  const all = (given, rest = 0) => ({
    ...Object.fromEntries(STAMP_NAMES.map((name) => [name, rest])),
    ...given,
  });

  /** Offers the packets in turn, and gives each one's verdict. */
  function verdicts(stored, gate, packets) {
    let stamps = stored;
    return packets.map((packet) => {
      const gated = gate(stamps, packet);
      stamps = gated.stamps;
      return gated.accepted;
    });
  }

  function offer(stored, [position, teleport, forcePosition], isLocal) {
    const stamps = { instance: 1, position, teleport, forcePosition };
    const packet = { guid: CREATURE, place: at(0), rotation: FACING_NORTH, grounded: true, stamps };
    return gatePosition(stored, packet, isLocal);
  }

  it.each([
    [0, 1, true],
    [1, 0, false],
    [5, 5, false],
    [0, 0x7fff, true],
    [0, 0x8000, false],
    [0xffff, 0, true],
    [0xfffe, 2, true],
    [2, 0xfffe, false],
  ])("after stamp %d, takes %d for newer: %s", (stored, incoming, newer) => {
    expect(isNewerStamp(incoming, stored)).toBe(newer);
  });

  // biome-ignore format: a table of [instance, movement, server control]
  it.each([
    ["repeats and stragglers", [0, 0, 0],      [[0, 5, 0], [0, 5, 0], [0, 4, 0], [0, 6, 0]], [true, false, false, true]],
    ["the wrap",               [0, 0xfffd, 0], [[0, 0xfffe, 0], [0, 2, 0], [0, 0xfffe, 0]],  [true, true, false]],
    ["a high seed",            [3, 0x9000, 2], [[3, 0x9001, 2], [3, 0x8fff, 2]],             [true, false]],
    ["an old server control",  [0, 0, 0],      [[0, 1, 5], [0, 2, 4], [0, 2, 5], [0, 3, 5]], [true, false, false, true]],
    ["an equal one",           [0, 0, 0],      [[0, 1, 7], [0, 2, 7]],                       [true, true]],
    ["other instances",        [2, 0, 0],      [[2, 1, 0], [1, 2, 0], [3, 2, 0], [2, 2, 0]], [true, false, false, true]],
  ])("gates movement through %s", (_, seed, packets, expected) => {
    const named = ([instance, movement, serverControl]) => ({ instance, movement, serverControl });
    expect(verdicts(all(named(seed)), gateMovement, packets.map(named))).toEqual(expected);
  });

  // biome-ignore format: a table of [position, teleport, force position]
  it.each([
    ["an older teleport",              false, [10, 20, 0],      [11, 19, 0],  "Rejected",      [10, 20, 0]],
    ["an ordinary position",           false, [10, 20, 0],      [11, 20, 0],  "Apply",         [11, 20, 0]],
    ["a forced older position",        true,  [10, 20, 30],     [9, 20, 31],  "ForcePosition", [9, 20, 31]],
    ["the same again",                 true,  [9, 20, 31],      [9, 20, 31],  "Rejected",      [9, 20, 31]],
    ["a force with a newer teleport",  true,  [10, 20, 30],     [11, 21, 31], "ForcePosition", [11, 20, 31]],
    ["the same across the wrap",       true,  [10, 0xffff, 30], [11, 0, 31],  "ForcePosition", [11, 0xffff, 31]],
    ["a force with an older teleport", true,  [10, 20, 30],     [11, 19, 31], "Rejected",      [10, 20, 31]],
  ])("gates %s", (_, isLocal, [position, teleport, forcePosition], packet, gate, kept) => {
    const gated = offer(all({ instance: 1, position, teleport, forcePosition }), packet, isLocal);
    const { stamps } = gated;
    expect([gated.position.gate, [stamps?.position, stamps?.teleport, stamps?.forcePosition]]).toEqual([gate, kept]);
  });

  it("has pickups and positions share one stamp", () => {
    const { stamps } = gateUpdate(all({ instance: 1, position: 10, teleport: 20 }), "position", {
      instance: 1,
      stamp: 11,
    });
    expect([11, 12].map((position) => offer(stamps, [position, 20, 0], false).accepted)).toEqual([
      false,
      true,
    ]);
  });

  it("gates an appearance by its instance and its own stamp, across the wrap", () => {
    const packets = [
      [6, 0xffff],
      [7, 0xffff],
      [7, 0],
      [7, 0],
    ].map(([instance, stamp]) => ({ instance, stamp }));
    const gate = (stamps, packet) => gateUpdate(stamps, "appearance", packet);
    expect(verdicts(all({ instance: 7, appearance: 0xfffe }), gate, packets)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  it("refuses every update before the first create", () => {
    expect(gateMovement(undefined, { instance: 0, movement: 1, serverControl: 0 }).accepted).toBe(false);
    expect(gateUpdate(undefined, "state", { instance: 0, stamp: 1 }).accepted).toBe(false);
  });

  it.each([
    [7, 7, "ExistingGeneration", 1000],
    [7, 8, "NewGeneration", 1],
    [7, 6, "StaleGeneration", 1000],
    [0xfffe, 2, "NewGeneration", 1],
  ])("with instance %d, takes a create of %d as %s", (held, instance, verdict, state) => {
    expect(gateCreate(all({ instance: held }, 1000), all({ instance }, 1))).toMatchObject({
      verdict,
      stamps: { state },
    });
  });

  it("deletes only the present instance, and never the local player", () => {
    const stored = all({ instance: 2 });
    expect([gateDelete(stored, 1, false), gateDelete(stored, 2, false), gateDelete(stored, 2, true)]).toEqual(
      [false, true, false],
    );
  });
});
