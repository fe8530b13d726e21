import type { Draft } from "@dreamscope/core";
import { PhysicsState } from "@dreamscope/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explainRoute, possibleArms } from "./explain";
import { at, CREATURE, Rig } from "./testing/rig";

type Route = Draft<"route">;

const INPUTS = {
  hasPlayer: true,
  hasCell: true,
  teleportAdvanced: false,
  grounded: true,
  bodyContact: true,
  playerDistance: 20,
  firstPacket: false,
  willTick: true,
  bodyToTarget: 1,
};
const sparse = (inputs: Partial<Route>): Route => ({ type: "route", guid: CREATURE, ...inputs });
const route = (inputs: Partial<Route>): Route => sparse({ ...INPUTS, ...inputs });
const decisive = (given: Route) =>
  explainRoute(given).tests.flatMap((test) => (test.decisive ? test.label : []));

describe("a route's explanation", () => {
  it.each([
    [
      {},
      "SteadyStateInterpolate, because the packet is 20.00 m from the player, inside 96 m.",
      ["Near the player"],
    ],
    [
      { playerDistance: 96 },
      "FarSnapPlacement, because the packet is 96.00 m from the player, at or past 96 m.",
      ["Near the player"],
    ],
    [{ farDistance: 20 }, "at or past 20 m.", ["Near the player"]],
    [
      { teleportAdvanced: true, grounded: false },
      "TeleportPlacement, because the teleport stamp advanced.",
      ["Teleport stamp advanced"],
    ],
    [{ hasCell: false }, "TeleportPlacement, because the entity had no cell.", ["Entity has a cell"]],
    [{ grounded: false }, "AirborneNoOperation, because the packet is not grounded.", ["Packet grounded"]],
    [{ bodyContact: false, playerDistance: 200 }, "AirborneSnap, because", ["Body in contact"]],
    [
      { hasPlayer: false, teleportAdvanced: true },
      "UnroutedCatchUp, because there is no local player",
      ["Local player exists"],
    ],
    [
      { disposition: "RejectedAuthority" },
      "UnroutedCatchUp, because the classifier gave RejectedAuthority.",
      ["Classified"],
    ],
    [
      { playerDistance: Number.NaN },
      "UnroutedCatchUp, because its distance to the player is not usable.",
      ["Near the player"],
    ],
    [
      { bodyToTarget: 4.5 },
      "It snaps, because the body is 4.50 m from it, over 4 m.",
      ["Near the player", "Body close to the target"],
    ],
    [{ role: "projectile" }, "The projectile flies on untouched", ["Near the player"]],
    [{ role: "local" }, "The local player moves itself.", []],
  ] as const)("of %o names the test that decided it", (inputs, verdict, tests) => {
    expect(explainRoute(route(inputs)).verdict).toContain(verdict);
    expect(decisive(route(inputs))).toEqual(tests);
  });

  it("goes by the inputs, not by the arm that was recorded", () => {
    expect(explainRoute(route({ arm: "FarSnapPlacement" })).expectedArm).toBe("SteadyStateInterpolate");
  });

  it("expects no arm where a missing input could change it", () => {
    const { expectedArm, tests, verdict } = explainRoute(route({ bodyContact: undefined }));
    expect([expectedArm, verdict]).toEqual([
      undefined,
      "The recording lacks inputs that would decide the arm. Those that it has allow SteadyStateInterpolate or AirborneSnap.",
    ]);
    expect(tests).toContainEqual(
      expect.objectContaining({ label: "Body in contact", input: "unknown", passed: undefined }),
    );
    expect(possibleArms(route({ bodyContact: undefined }))).toEqual([
      "SteadyStateInterpolate",
      "AirborneSnap",
    ]);
  });

  it("takes what the route leaves out from its packet", () => {
    const packet = {
      type: "position",
      guid: CREATURE,
      place: at(0),
      cause: "update",
      gate: "Apply",
    } as const;
    expect(
      explainRoute(sparse({ playerDistance: 5 }), { ...packet, teleportAdvanced: true }).expectedArm,
    ).toBe("TeleportPlacement");
  });

  it("agrees with the model on any packet, and allows its arm whichever inputs are left out", () => {
    const situation = fc.record({
      player: fc.option(fc.integer({ min: 0, max: 190 }), { nil: undefined, freq: 4 }),
      x: fc.integer({ min: 0, max: 8 }),
      physicsState: fc.constantFrom(0, 0, PhysicsState.Missile),
      inWorld: fc.boolean(),
      wasGrounded: fc.boolean(),
      grounded: fc.boolean(),
      teleportAdvanced: fc.boolean(),
      omitted: fc.subarray([...Object.keys(INPUTS), "disposition"]),
    });
    const agrees = fc.property(situation, ({ player, x, wasGrounded, omitted, ...rest }) => {
      const rig = new Rig(rest);
      rig.player = player === undefined ? undefined : at(player);
      rig.mover.wasGrounded = wasGrounded;
      const { route } = rig.packet(at(x), rest);
      expect(explainRoute(route).expectedArm).toBe(route.arm);
      const unknowns = Object.fromEntries(omitted.map((key) => [key, undefined]));
      expect(possibleArms({ ...route, ...unknowns })).toContain(route.arm);
    });
    fc.assert(agrees, { numRuns: 500 });
  });
});
