import { type ModelOptions, PhysicsState, toGuid } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { type Imported, importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { DRUDGE, PLAYER, SWORD } from "../testing/messages";
import { Session } from "../testing/session";
import { skirmish } from "../testing/skirmish";

const entity = ({ worldAt }: Imported, guid: number, seconds?: number) =>
  worldAt(seconds).entities.get(toGuid(guid));
const withDrudge = () => Session.loggedIn().server(0, say.create(DRUDGE, { at: { x: 20 } }));

describe("remotes", () => {
  const runner = (commanded: boolean): Session => {
    const session = withDrudge().server(0, say.position(DRUDGE, { x: 20 }));
    if (commanded) session.server(0, say.movement(DRUDGE, 7, 1));
    return session.server(1.25, say.position(DRUDGE, { x: 20, y: 15.5 }, { position: 2 })).until(10);
  };
  const lastRoute = async (session: Session, model?: ModelOptions) =>
    (await importCapture(session, { model })).of("route", DRUDGE).at(-1);

  it("run on between packets, where one with no command has to snap", async () => {
    expect(await lastRoute(runner(true))).toMatchObject({
      arm: "SteadyStateInterpolate",
      effect: "enqueued",
    });
    expect(await lastRoute(runner(false))).toMatchObject({ effect: "snapped", bodyToTarget: 5.5 });
  });

  it("stop soon after the last word of them, and then give no events", async () => {
    const { events } = await importCapture(runner(true));
    expect(events.findLast(({ type }) => type !== "network")).toMatchObject({
      type: "body",
      time: expect.closeTo(2.8, 1),
      record: 6,
    });
  });

  it("are routed by the settings of a what-if", async () => {
    expect(await lastRoute(runner(false), { snapDistance: 6 })).toMatchObject({ effect: "enqueued" });
    expect(await lastRoute(runner(false), { farDistance: 8 })).toMatchObject({ arm: "FarSnapPlacement" });
    const brakes = async (model: ModelOptions) =>
      (await importCapture(runner(true), { model })).of("step").some(({ brake = 1 }) => brake < 1);
    expect(await brakes({ outdoorLeashStart: 2 })).toBe(false);
    expect(await brakes({ outdoorLeashStart: 2, leashMode: "accumulate" })).toBe(true);
  });

  it("ignore a refused position", async () => {
    const session = withDrudge().server(
      1,
      say.position(DRUDGE, { x: 21 }, { position: 5 }),
      say.position(DRUDGE, { x: 22 }, { position: 4 }),
    );
    const imported = await importCapture(session);
    expect(imported.of("route", DRUDGE)).toHaveLength(1);
    expect(entity(imported, DRUDGE)).toMatchObject({
      body: { place: { x: 21 } },
      refused: { refusal: "position" },
    });
  });

  it("fly as missiles until they are no longer drawn", async () => {
    const state = PhysicsState.Missile | PhysicsState.Gravity;
    const session = Session.loggedIn()
      .server(0, say.create(SWORD, { at: { z: 10 }, state, velocity: [20, 0, 0] }))
      .server(1, say.setState(SWORD, state | PhysicsState.NoDraw, 1))
      .until(5);
    expect(entity(await importCapture(session), SWORD)).toMatchObject({
      identity: { kind: "projectile" },
      body: { place: { x: expect.closeTo(30, 2), z: expect.closeTo(5.1, 2) } },
      presence: { drawn: false },
    });
  });

  it("leave the world when picked up or held, and come back by a placement", async () => {
    const held = say.opcode(0xf749).u32(PLAYER, DRUDGE, 1, 1).u16(1, 3);
    const session = withDrudge()
      .server(1, say.pickUp(DRUDGE, 1))
      .server(2, say.position(DRUDGE, { x: 12 }, { position: 2 }))
      .server(3, held);
    const imported = await importCapture(session);
    expect(entity(imported, DRUDGE, 1)).toMatchObject({ delta: { edge: "Withdrawn" }, body: undefined });
    expect(entity(imported, DRUDGE, 2)).toMatchObject({
      route: { arm: "TeleportPlacement" },
      body: { place: { x: 12 } },
    });
    expect(entity(imported, DRUDGE)).toMatchObject({ delta: { parent: PLAYER, cell: 0 }, body: undefined });
  });
});

describe("lifetimes", () => {
  it("start as a placeholder, which an older create names without moving it back", async () => {
    const session = Session.loggedIn()
      .server(1, say.position(DRUDGE, { x: 22 }, { position: 5 }))
      .server(2, say.create(DRUDGE, { at: { x: 20 }, position: 4 }));
    const imported = await importCapture(session);
    expect(entity(imported, DRUDGE, 1)?.identity?.placeholder).toBe("never-created");
    expect(entity(imported, DRUDGE)?.identity?.placeholder).toBeUndefined();
    expect(entity(imported, DRUDGE)).toMatchObject({
      identity: { name: "Drudge" },
      body: { place: { x: 22 } },
    });
    expect(imported.of("entity", DRUDGE).filter(({ edge }) => edge === "Registered")).toHaveLength(1);
  });

  it("route the newer pose of a repeated create", async () => {
    const imported = await importCapture(
      withDrudge().server(1, say.create(DRUDGE, { at: { x: 40 }, position: 3 })),
    );
    expect(entity(imported, DRUDGE)).toMatchObject({
      route: { effect: "snapped" },
      delta: { cell: 0xa9b40009 },
    });
  });

  it("are replaced by a newer incarnation and not by an older one", async () => {
    const session = withDrudge().server(
      1,
      say.create(DRUDGE, { instance: 2, name: "New" }),
      say.create(DRUDGE, { name: "Old" }),
      say.deleteObject(DRUDGE, 1),
    );
    const imported = await importCapture(session);
    expect(imported.of("entity", DRUDGE).map(({ edge }) => edge)).toEqual([
      "Registered",
      "Deleted",
      "Registered",
    ]);
    expect(entity(imported, DRUDGE)?.identity?.name).toBe("New");
  });

  it("are not revived by a position that was still on its way", async () => {
    const imported = await importCapture(
      withDrudge().server(1, say.deleteObject(DRUDGE), say.position(DRUDGE, {})),
    );
    expect(imported.of("position", DRUDGE).at(-1)?.gate).toBe("Rejected");
    expect(entity(imported, DRUDGE)).toBeUndefined();
  });

  it("all end at a logout, and the next login opens a new generation", async () => {
    const session = withDrudge()
      .server(1, say.opcode(0xf653))
      .server(2, say.playerCreate(), say.create(PLAYER, { at: {} }));
    const imported = await importCapture(session);
    expect(imported.worldAt(1).entities.size).toBe(0);
    expect(entity(imported, PLAYER)?.delta?.generation).toBe(2);
  });
});

describe("the local player", () => {
  it("follows its own reports, with the server's positions as a ghost", async () => {
    const session = Session.loggedIn()
      .client(1, say.ownPosition({ x: 15 }, 5))
      .server(1, say.position(PLAYER, { x: 12 }))
      .client(2, say.ownPosition({ x: 14 }, 4));
    expect(entity(await importCapture(session), PLAYER)).toMatchObject({
      body: { place: { x: 15 } },
      accepted: { place: { x: 12 } },
    });
  });

  it.each([{ teleport: 1 }, { force: 1 }])("is moved by the server on %o", async (stamps) => {
    const imported = await importCapture(
      Session.loggedIn().server(1, say.position(PLAYER, { x: 90 }, stamps)),
    );
    expect(entity(imported, PLAYER)?.body?.place.x).toBe(90);
  });

  it("is not pulled back by a report from before a teleport", async () => {
    const session = Session.loggedIn()
      .server(1, say.teleport(), say.position(PLAYER, { x: 90 }, { teleport: 1 }))
      .client(1, say.ownPosition({}));
    expect(entity(await importCapture(session), PLAYER)?.body?.place.x).toBe(90);
  });

  it("jumps the way it faces, and comes down", async () => {
    const facingEast = [Math.SQRT1_2, 0, 0, -Math.SQRT1_2];
    const jump = say
      .action(0xf61b)
      .f32(1, 0, 2, 4.9)
      .u32(0xa9b40001)
      .f32(10, 10, 0, ...facingEast)
      .u16(1, 0, 0, 0);
    const imported = await importCapture(Session.loggedIn().client(1, jump).until(3));
    expect(entity(imported, PLAYER, 1.5)?.body?.place.z).toBeCloseTo(1.225, 2);
    expect(entity(imported, PLAYER)?.body?.place).toMatchObject({
      x: expect.closeTo(12, 0),
      y: expect.closeTo(10),
      z: 0,
    });
  });

  it("is known from any game event in a late join", async () => {
    const session = new Session().server(0, say.gameEvent(0x9999)).client(1, say.ownPosition({ x: 15 }));
    expect(entity(await importCapture(session), PLAYER)).toMatchObject({
      identity: { placeholder: "never-created" },
      body: { place: { x: 15 } },
    });
  });

  it("warns when a second client's messages are mixed in", async () => {
    const { manifest } = await importCapture(
      Session.loggedIn().server(1, say.opcode(0xf7b0).u32(PLAYER + 1, 1, 0)),
    );
    expect(manifest.warnings).toEqual([expect.stringContaining("second player, 0x5000000B")]);
  });
});

it("tells what the wire said from what was modelled, and states its assumptions", async () => {
  const { events, manifest } = await importCapture(skirmish());
  const typesThatAre = (provenance: string) =>
    [...new Set(events.filter((event) => event.provenance === provenance).map(({ type }) => type))]
      .sort()
      .join(" ");
  expect(typesThatAre("recorded")).toBe(
    "command identity item marker message motion move network physics player portal position",
  );
  expect(typesThatAre("modelled")).toBe(
    "body entity generation inventory leash move presence queue route step",
  );
  expect(manifest.assumptions.join()).toContain("no terrain");
});
