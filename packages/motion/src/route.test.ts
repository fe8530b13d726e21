import { facing, NO_CELL, PhysicsState, PLACEMENT_OUTCOMES, toCellId, vec } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { receivePhysicsState } from "./messages";
import { at, BLOCKED, CREATURE, INDOORS, only, PLAYER, Rig, TARGET } from "./testing/rig";

const HOOK = [
  "cancel-move-to",
  "unstick",
  "clear-queue",
  "disarm-leash",
  "notify-teleport",
  "end-collision-reports",
];
const TELEPORT = { teleportAdvanced: true };
const NEXT_CELL = toCellId(0xa9b40009);

describe("a near packet", () => {
  it("is queued, and arms the leash where the body stands, not at the target", () => {
    const rig = new Rig();
    const { route, drafts } = rig.packet(at(3, 0, 0, NEXT_CELL));
    expect(route).toMatchObject({ disposition: "Interpolate", effect: "enqueued", bodyToTarget: 3 });
    expect(only(drafts, "leash")).toMatchObject([{ anchor: at(0), start: 10, max: 50, offset: 0 }]);
    expect(rig.mover.cell).toBe(at(0).cell);
  });

  it.each([
    ["it is the first", (rig: Rig) => Object.assign(rig.mover, { server: undefined })],
    ["the body is static", (rig: Rig) => Object.assign(rig.mover, { physicsState: PhysicsState.Static })],
    ["the body is out of range", (rig: Rig) => Object.assign(rig, { player: at(97) })],
  ])("snaps and takes its cell when %s", (_, arrange) => {
    const rig = new Rig().enqueue(1);
    arrange(rig);
    const { route, drafts } = rig.packet(at(3, 0, 0, NEXT_CELL));
    expect(route).toMatchObject({ arm: "SteadyStateInterpolate", effect: "snapped" });
    expect(only(drafts, "queue")).toMatchObject([{ clearedBy: "snap", dropped: [at(1)] }]);
    expect([rig.mover.place.x, rig.mover.cell]).toEqual([3, NEXT_CELL]);
  });

  it("under the body only turns it, unless a move-to is steering", () => {
    const turned = (rig: Rig) => [
      rig.packet(at(0.01), { rotation: facing(90) }).route.effect,
      rig.mover.rotation,
    ];
    expect(turned(new Rig())).toEqual(["arrived", facing(90)]);
    expect(turned(new Rig().command({ kind: "move-to-position" }))).toEqual(["arrived", facing(0)]);
  });

  it("follows the thresholds that are set", () => {
    expect(new Rig({}, { snapDistance: 2 }).packet(at(3)).route.effect).toBe("snapped");
    expect(new Rig({}, { farDistance: 2 }).packet(at(3)).route.arm).toBe("FarSnapPlacement");
  });

  it("gives the server's velocity, or derives one from the packet before", () => {
    const rig = new Rig();
    rig.now = 0.5;
    rig.packet(at(1));
    expect(rig.mover.serverVelocity).toEqual(vec(2, 0, 0));
    rig.packet(at(2));
    expect(rig.mover.serverVelocity).toBeUndefined();
    rig.packet(at(3), { velocity: vec(0, 7, 0) });
    expect(rig.mover.serverVelocity).toEqual(vec(0, 7, 0));
  });
});

describe("a placement", () => {
  const busy = () => new Rig().enqueue(1, 2).arm(3).command({ stickTo: TARGET });

  it("by far snap clears the queue first, and keeps the stick", () => {
    const rig = busy();
    const { route, drafts } = rig.packet(at(100));
    expect(route.placementFlags).toBe(0x1012);
    expect(drafts.map(({ type }) => type)).toEqual(["route", "queue", "body", "leash", "presence"]);
    expect(rig.mover).toMatchObject({ stick: { target: TARGET }, leash: { anchor: at(100) } });
  });

  it("by teleport runs the hook first, and derives no velocity", () => {
    const rig = busy();
    rig.now = 1;
    const { route, drafts } = rig.packet(at(9, 0, 0, INDOORS), TELEPORT);
    expect(route.steps).toEqual([...HOOK, "place", "arm-leash", "record-server-position", "present"]);
    expect(only(drafts, "leash")).toMatchObject([{ armed: false }, { armed: true, start: 5, max: 20 }]);
    expect(rig.mover).toMatchObject({ stick: undefined, motion: undefined, serverVelocity: undefined });
  });

  it("brings in an entity that has no cell, as a teleport would", () => {
    const rig = new Rig({ inWorld: false });
    expect(rig.mover.cell).toBe(NO_CELL);
    expect(rig.packet(at(1), { grounded: false }).route.arm).toBe("TeleportPlacement");
  });

  it("arms the leash at the body on all seven outcomes", () => {
    const anchors = PLACEMENT_OUTCOMES.map((outcome) => {
      const rig = new Rig();
      rig.terrain = { ...BLOCKED, place: () => ({ outcome, place: at(49) }) };
      const leashes = only(rig.packet(at(50), TELEPORT).drafts, "leash");
      expect(leashes).toMatchObject([{ armed: true, anchor: rig.mover.place }]);
      return [outcome, rig.mover.place.x];
    });
    expect(Object.fromEntries(anchors)).toEqual({
      ...{ Committed: 49, Deferred: 0, RejectedByPlacement: 0 },
      ...{ Refused: 50, Contention: 50, RejectedPreparation: 50, NotApplicable: 50 },
    });
  });

  it("stops before it arms or writes if the entity is torn down meanwhile", () => {
    const rig = new Rig();
    rig.terrain = {
      ...BLOCKED,
      place: (mover, place) => BLOCKED.place(Object.assign(mover, { retired: true }), place),
    };
    const { route, drafts } = rig.packet(at(100));
    expect(route).toMatchObject({ superseded: true, to: at(0) });
    expect([route.steps?.at(-1), drafts.length]).toEqual(["stop-superseded", 1]);
  });
});

describe("a jump", () => {
  it("leaves body, queue and leash alone in the air, and records the cell and position", () => {
    const rig = new Rig().enqueue(1).arm(3);
    const place = at(30, 0, 2, NEXT_CELL);
    expect(rig.packet(place, { grounded: false }).drafts).toHaveLength(1);
    expect(rig.mover).toMatchObject({
      place: at(0),
      cell: NEXT_CELL,
      server: { place },
      leash: { offset: 3 },
    });
    expect(rig.queued).toEqual([1]);
  });

  it.each([
    ["a player's queue by the arm", PLAYER, "airborne-snap"],
    ["a creature's queue by the landing", CREATURE, "landing"],
  ])("ends in a snap, which clears %s", (_, guid, clearedBy) => {
    const rig = new Rig({ guid }).enqueue(1);
    rig.packet(at(2, 0, 2), { grounded: false });
    const { route, drafts } = rig.packet(at(3));
    expect(route.arm).toBe("AirborneSnap");
    expect(only(drafts, "queue")).toMatchObject([{ clearedBy }]);
    rig.run(1);
    expect(rig.mover.place).toEqual(at(3));
  });
});

it("in the login window even a teleport is caught up, with no hook", () => {
  const rig = new Rig();
  rig.player = undefined;
  const { route } = rig.packet(at(150), TELEPORT);
  expect(route).toMatchObject({ arm: "UnroutedCatchUp", effect: "snapped", playerDistance: undefined });
  expect(route.steps).not.toContain("unstick");
});

it("a packet that the gate refused reaches no arm", () => {
  expect(new Rig().packet(at(1), { gate: "Rejected" }).drafts).toEqual([]);
});

describe("a projectile", () => {
  it.each([
    ["near", at(50), {}, []],
    ["far", at(100), {}, ["place", "present"]],
    ["teleported", at(50), TELEPORT, ["end-collision-reports", "place", "present"]],
  ])("never arms its leash when it is %s", (_, place, packet, steps) => {
    expect(new Rig({ physicsState: PhysicsState.Missile }).packet(place, packet).route.steps).toEqual(steps);
  });

  it("that was a remote loses its queue at a teleport", () => {
    const rig = new Rig().enqueue(1);
    receivePhysicsState(rig.mover, PhysicsState.Missile);
    expect(rig.packet(at(50), TELEPORT).route.steps).toEqual([...HOOK, "place", "present"]);
    expect(rig.queued).toEqual([]);
  });
});

it.each([
  ["stays for an echo", {}, 0, 0],
  ["is placed by a teleport", TELEPORT, 9, 90],
  ["keeps its heading when it is forced", { gate: "ForcePosition" } as const, 9, 0],
])("the local player %s", (_, packet, x, heading) => {
  const rig = new Rig({ isLocal: true });
  expect(rig.packet(at(9), { rotation: facing(90), ...packet }).route.arm).toBeUndefined();
  expect(rig.mover).toMatchObject({ place: at(x), rotation: facing(heading) });
});
