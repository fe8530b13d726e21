import { type Manifest, PhysicsState, toFrame, type WorldEvent } from "@dreamscope/core";
import { bytesInput, eventLogLines } from "@dreamscope/importers";
import { importCapture } from "@dreamscope/importers/capture/testing/import-capture";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { CHEST, DRUDGE, PLAYER, SWORD } from "@dreamscope/importers/capture/testing/messages";
import { fragmentsOf, Session } from "@dreamscope/importers/capture/testing/session";
import { describe, expect, it } from "vitest";
import { at, checkEvents } from "../../testing/check-events";
import { createCheckRun } from "../check-run";
import type { CheckReport } from "../report";
import { WIRE_CHECKS } from "./index";

const OTHER = SWORD + 1;
const HIDDEN = PhysicsState.Hidden;

const withDrudge = () => Session.loggedIn().server(0, say.create(DRUDGE, { at: { x: 20 } }));
const stocked = () =>
  Session.loggedIn().server(0, say.createItem(SWORD, CHEST, 5), say.createItem(OTHER, PLAYER, 2));
const inPortalSpace = () => Session.loggedIn().server(1, say.teleport(), say.setState(PLAYER, HIDDEN, 1));
const fragments = fragmentsOf(say.create(DRUDGE, { name: "D".repeat(500) }), 99);

function advancing(session: Session): Session {
  for (const step of [1, 2, 3, 4])
    session.server(step, say.position(DRUDGE, { x: 20, y: 10 + 3 * step }, { position: step }));
  return session;
}

const STRANGER = 0x5000000b;
const ELSEWHERE = 0x11220001;
const stranger = (at = { x: 20 }) =>
  Session.loggedIn().server(0, say.create(STRANGER, { at, behaviour: 0x8 }));
const unless = (faulty: boolean, ...messages) => (faulty ? [] : messages);
const hurtBy = (guid: number) => say.opcode(0x2d9).u8(0).u32(11, guid);
const door = (y: number) =>
  say.create(CHEST, { name: "Door", at: { y }, itemType: 0x80, behaviour: 0x1004, state: 0x18 });
const goFar = (session: Session, seconds: number, cell: number, stamp: number) =>
  session
    .server(seconds, say.teleport(), say.position(PLAYER, { cell }, { position: stamp, teleport: stamp }))
    .client(seconds + 1, say.loginComplete());
const sendsKeys = (forward: boolean, order: number) =>
  say
    .action(0xf61c, order)
    .u32(...(forward ? [0x4, 0x45000005] : [0]))
    .raw(say.pose({}))
    .u16(1, 0, 0, 0)
    .u8(1)
    .align();

/** A request that the server answers, unless it is faulty. */
const unanswered = (fault: string, request, answers, begun = []): Case => ({
  check: "wire/unanswered-request",
  fault,
  play: (faulty) =>
    stocked()
      .server(0, say.create(DRUDGE, { at: {} }))
      .client(1, request)
      .server(2, ...begun, ...unless(faulty, ...answers))
      .until(30),
  finding: { frame: 30, guid: SWORD, says: begun.length ? "never completed" : "it was neither" },
});

interface Case {
  readonly check: string;
  readonly fault: string;
  play(faulty: boolean): Session;
  readonly finding: { frame: number; guid: number | null; says: string };
}

const CASES: readonly Case[] = [
  {
    check: "wire/stale-position",
    fault: "a position out of order",
    play: (faulty) =>
      withDrudge()
        .server(1, say.position(DRUDGE, {}, { position: 5 }))
        .server(2, say.position(DRUDGE, {}, { position: faulty ? 4 : 6 })),
    finding: { frame: 60, guid: DRUDGE, says: "position stamp, 4, is not newer than the stored 5" },
  },
  {
    check: "wire/unknown-object",
    fault: "an update whose create never comes",
    play: (faulty) =>
      Session.loggedIn()
        .server(1, say.position(DRUDGE, {}))
        .server(2, say.create(faulty ? OTHER : DRUDGE)),
    finding: { frame: 30, guid: DRUDGE, says: "never sent one" },
  },
  {
    check: "wire/lost-fragment",
    fault: "half a message",
    play: (faulty) =>
      Session.loggedIn()
        .fragments(1, "server", ...fragments.slice(faulty ? 1 : 0))
        .until(4),
    finding: {
      frame: 30,
      guid: null,
      says: "2 fragments of the server's message 0x0000000000000063, but only 1",
    },
  },
  {
    check: "wire/cell-mismatch",
    fault: "a position past its cell's edge",
    play: (faulty) => withDrudge().server(1, say.position(DRUDGE, { x: faulty ? 30 : 24, cell: 0xa9b40001 })),
    finding: { frame: 30, guid: DRUDGE, says: "6.000 m outside, in 0xA9B40009" },
  },
  {
    check: "wire/teleport-unfinished",
    fault: "a player who never loads",
    play: (faulty) =>
      inPortalSpace()
        .client(8, ...(faulty ? [] : [say.loginComplete()]))
        .server(9, say.setState(PLAYER, 0, 2))
        .until(60),
    finding: { frame: 30, guid: PLAYER, says: "had not finished loading" },
  },
  {
    check: "wire/teleport-unfinished",
    fault: "a player who stays hidden",
    play: (faulty) =>
      inPortalSpace()
        .client(8, say.loginComplete())
        .server(faulty ? 50 : 9, say.setState(PLAYER, 0, 2)),
    finding: { frame: 30, guid: PLAYER, says: "still hidden" },
  },
  {
    check: "wire/forced-position",
    fault: "a rubber band",
    play: (faulty) =>
      Session.loggedIn()
        .client(1, say.ownPosition({ x: 17 }))
        .server(2, say.position(PLAYER, { x: 12 }, { force: Number(faulty) })),
    finding: { frame: 60, guid: PLAYER, says: "5.000 m from where it last said it was" },
  },
  {
    check: "wire/moved-without-motion",
    fault: "a creature that was told to stand",
    play: (faulty) => advancing(withDrudge().server(0.5, say.movement(DRUDGE, faulty ? 3 : 7, 1))),
    finding: { frame: 90, guid: DRUDGE, says: "3 grounded positions in a row moved it 9.000 m" },
  },
  {
    check: "wire/stack-total",
    fault: "a merge that gains",
    play: (faulty) =>
      stocked()
        .client(1, say.requestMerge(SWORD, OTHER, 5))
        .server(2, say.setStackSize(OTHER, faulty ? 8 : 7), say.removeItem(SWORD)),
    finding: { frame: 60, guid: SWORD, says: "total of 7, but it left 0 and 8" },
  },
  {
    check: "wire/stack-total",
    fault: "a split whose source never shrinks",
    play: (faulty) =>
      stocked()
        .client(1, say.requestSplit(SWORD, 2))
        .server(2, say.createItem(OTHER + 1, PLAYER, 2), ...(faulty ? [] : [say.setStackSize(SWORD, 3)]))
        .until(10),
    finding: { frame: 60, guid: SWORD, says: "total of 5, but it left 5 and 2" },
  },
  {
    check: "wire/container-mismatch",
    fault: "a listing that lacks an item",
    play: (faulty) => stocked().server(1, say.contentsEvent(CHEST, faulty ? [] : [SWORD])),
    finding: { frame: 30, guid: CHEST, says: "lacks 0x80000020" },
  },
  {
    check: "wire/container-mismatch",
    fault: "a listing that keeps an item taken out",
    play: (faulty) =>
      stocked()
        .server(1, say.putEvent(SWORD, PLAYER))
        .server(2, say.contentsEvent(CHEST, faulty ? [SWORD] : [])),
    finding: { frame: 60, guid: CHEST, says: "has 0x80000020, which was last put in 0x5000000A" },
  },
  {
    check: "wire/teleport-unfinished",
    fault: "a login that never loads",
    play: (faulty) =>
      new Session()
        .server(0, say.playerCreate(), say.create(PLAYER, { at: {} }))
        .client(5, ...unless(faulty, say.loginComplete()))
        .until(60),
    finding: { frame: 0, guid: PLAYER, says: "the login to be over" },
  },
  ...[
    ["shown", say.setState(STRANGER, 0x408, 2)],
    ["deleted", say.deleteObject(STRANGER)],
    ["moved away", say.position(STRANGER, { cell: ELSEWHERE }, { teleport: 1 })],
  ].map(([how, message]) => ({
    check: "wire/remote-left-hidden",
    fault: `a hidden player who is not ${how}`,
    play: (faulty) =>
      stranger()
        .server(1, say.setState(STRANGER, HIDDEN, 1))
        .server(4, ...unless(faulty, message))
        .until(60),
    finding: { frame: 30, guid: STRANGER, says: "still in portal space, 10.0 m" },
  })),
  {
    check: "wire/unknown-object",
    fault: "an attacker that is never created, even in portal space",
    play: (faulty) =>
      Session.loggedIn()
        .server(1, say.teleport(), ...unless(faulty, say.create(DRUDGE)))
        .server(2, hurtBy(DRUDGE))
        .until(20),
    finding: { frame: 60, guid: DRUDGE, says: "named it as an attacker" },
  },
  {
    check: "wire/unknown-attacker",
    fault: "blows from a name that nothing bears",
    play: (faulty) =>
      Session.loggedIn()
        .server(1, say.create(DRUDGE, { name: faulty ? "Wasp" : "Drudge", at: {} }))
        .server(2, say.hurtEvent("Drudge", 3))
        .server(4, say.hurtEvent("Drudge", 3))
        .until(20),
    finding: { frame: 60, guid: PLAYER, says: '2 attacks from "Drudge"' },
  },
  {
    check: "wire/unknown-attacker",
    fault: "a blow long after its attacker was deleted",
    play: (faulty) =>
      withDrudge()
        .server(1, say.hurtEvent("Drudge", 3), say.deleteObject(DRUDGE))
        .server(faulty ? 10 : 2, say.hurtEvent("Drudge", 3))
        .until(30),
    finding: { frame: 300, guid: PLAYER, says: '1 attack from "Drudge"' },
  },
  {
    check: "wire/unknown-object",
    fault: "a create that comes a minute late",
    play: (faulty) =>
      Session.loggedIn()
        .server(1, say.position(DRUDGE, {}))
        .server(faulty ? 60 : 3, say.create(DRUDGE)),
    finding: { frame: 30, guid: DRUDGE, says: "never sent one" },
  },
  {
    check: "wire/unknown-object",
    fault: "an object that the client forgot while the player was away",
    play: (faulty) =>
      goFar(goFar(withDrudge(), 1, ELSEWHERE, 1), 40, 0xa9b40001, 2)
        .server(42, ...unless(faulty, say.create(DRUDGE, { at: {} })))
        .server(50, say.position(DRUDGE, {}))
        .until(70),
    finding: { frame: 1500, guid: DRUDGE, says: "The client forgot this object" },
  },
  {
    check: "wire/far-create",
    fault: "a create at a stale place",
    play: (faulty) =>
      Session.loggedIn()
        .server(1, say.create(DRUDGE, { at: { cell: ELSEWHERE } }))
        .server(3, ...unless(faulty, say.position(DRUDGE, {}, { teleport: 1 })))
        .until(40),
    finding: { frame: 30, guid: DRUDGE, says: "it is in 0x11220001" },
  },
  {
    check: "wire/guid-reused",
    fault: "a create with an older instance",
    play: (faulty) =>
      Session.loggedIn()
        .server(0, say.create(DRUDGE, { instance: 5 }))
        .server(9, say.create(DRUDGE, { instance: faulty ? 0 : 6 })),
    finding: { frame: 270, guid: DRUDGE, says: "The client ignores the create" },
  },
  unanswered("a put", say.requestPut(SWORD, PLAYER), [say.putEvent(SWORD, PLAYER)]),
  unanswered("a wield that is not even refused", say.action(0x1a).u32(SWORD, 1), [say.failedEvent(SWORD, 0)]),
  unanswered("a merge", say.requestMerge(SWORD, OTHER, 5), [say.failedEvent(OTHER, 0)]),
  unanswered("a split", say.requestSplit(SWORD, 2), [
    say.createItem(OTHER + 1, PLAYER, 2),
    say.setStackSize(SWORD, 3),
  ]),
  unanswered(
    "a drop that never lands",
    say.action(0x1b).u32(SWORD),
    [say.position(SWORD, {})],
    [say.gameEvent(0x19a).u32(SWORD)],
  ),
  unanswered("a use", say.action(0x36).u32(SWORD), [say.gameEvent(0x1c7).u32(0)]),
  unanswered("a gift", say.action(0xcd).u32(DRUDGE, SWORD, 5), [say.putEvent(SWORD, DRUDGE)]),
  {
    check: "wire/unanswered-input",
    fault: "a jump",
    play: (faulty) =>
      Session.loggedIn()
        .client(1, say.action(0xf61b, 1).f32(1, 0, 0, 5).raw(say.pose({})).u16(1, 0, 0, 0))
        .server(1.2, ...unless(faulty, say.opcode(0xf74e).u32(PLAYER).f32(0, 0, 5, 0, 0, 0).u16(1, 1)))
        .until(10),
    finding: { frame: 30, guid: PLAYER, says: "echo the jump" },
  },
  {
    check: "wire/unanswered-input",
    fault: "the release of a key",
    play: (faulty) =>
      Session.loggedIn()
        .client(1, sendsKeys(true, 1))
        .server(1.2, say.movement(PLAYER, 7, 1))
        .client(2, sendsKeys(false, 2))
        .server(2.2, ...unless(faulty, say.movement(PLAYER, 3, 2)))
        .until(10),
    finding: { frame: 60, guid: PLAYER, says: "the release of the keys" },
  },
  {
    check: "wire/door-open-and-solid",
    fault: "a door that opens out of range",
    play: (faulty) =>
      Session.loggedIn()
        .server(0, door(faulty ? 110 : 100))
        .server(1, say.movement(CHEST, 0x0b, 1))
        .until(10),
    finding: { frame: 30, guid: CHEST, says: "opened 100 m from the player" },
  },
  {
    check: "wire/door-open-and-solid",
    fault: "an open door that is made solid",
    play: (faulty) =>
      Session.loggedIn()
        .server(0, door(12))
        .server(1, say.movement(CHEST, 0x0b, 1), say.setState(CHEST, 0x1c, 1))
        .server(2, say.setState(CHEST, 0x18, 2), ...unless(faulty, say.movement(CHEST, 0x0c, 2)))
        .until(10),
    finding: { frame: 60, guid: CHEST, says: "made solid while open" },
  },
  {
    check: "wire/teleport-unfinished",
    fault: "a player who is teleported again and still does not load",
    play: (faulty) =>
      inPortalSpace()
        .client(8, ...unless(faulty, say.loginComplete()))
        .server(9, ...unless(faulty, say.setState(PLAYER, 0, 2)))
        .server(25, say.teleport())
        .until(45),
    finding: { frame: 30, guid: PLAYER, says: "had not finished loading" },
  },
  ...[
    ["put in a pack", say.putEvent(SWORD, PLAYER)],
    ["listed in a chest", say.contentsEvent(CHEST, [SWORD])],
  ].map(([how, message]) => ({
    check: "wire/unknown-object",
    fault: `an item that is ${how}`,
    play: (faulty: boolean) =>
      Session.loggedIn()
        .server(1, message)
        .server(2, ...unless(faulty, say.createItem(SWORD, PLAYER)))
        .until(20),
    finding: { frame: 30, guid: SWORD, says: "never sent one" },
  })),
  {
    check: "wire/never-grounded",
    fault: "a runner on a slope, and not a fall",
    play(faulty) {
      const session = stranger();
      for (const step of [1, 2, 3, 4, 5, 6])
        session.server(
          step,
          say.position(
            STRANGER,
            { z: faulty ? -step : -5 * step * step },
            { position: step, grounded: false },
          ),
        );
      return session;
    },
    finding: { frame: 30, guid: STRANGER, says: "6 in a row, over 5.0 s" },
  },
];

function checkWhole(events: readonly WorldEvent[], { frames, durationSeconds }: Manifest): CheckReport {
  const run = createCheckRun({ checks: WIRE_CHECKS });
  run.push(events);
  return run.finish(toFrame(frames - 1), durationSeconds);
}

async function statusOf(id: string, capture: Session | Uint8Array): Promise<string | undefined> {
  const { events, manifest } = await importCapture(capture);
  return checkWhole(events, manifest).checks.find((result) => result.id === id)?.status;
}

describe.each(CASES)("$check, on $fault", ({ check: id, play, finding: { frame, guid, says } }) => {
  const expected = [{ check: id, frame, guid, count: 1, message: expect.stringContaining(says) }];

  it("passes without the fault", async () => {
    const { events, manifest } = await importCapture(play(false));
    const { checks, findings } = checkWhole(events, manifest);
    expect(findings).toEqual([]);
    expect(checks.find((result) => result.id === id)?.status).toBe("passed");
  });

  it("finds it, also after a round trip through the event log", async () => {
    const { events, manifest } = await importCapture(play(true));
    expect(checkWhole(events, manifest).findings).toMatchObject(expected);

    async function* batches() {
      yield events;
    }
    const lines: string[] = [];
    for await (const line of eventLogLines(manifest, batches())) lines.push(line.trimEnd());
    const log = await importCapture(bytesInput("log", new TextEncoder().encode(`${lines.join("\n")}\n`)));
    expect(checkWhole(log.events, log.manifest).findings).toMatchObject(expected);
  });
});

describe("the wire checks", () => {
  it.each([
    ["wire/unknown-object", "a late join", new Session().server(0, say.position(DRUDGE, {}))],
    ["wire/moved-without-motion", "a runner whose command predates the capture", advancing(new Session())],
    [
      "wire/teleport-unfinished",
      "a capture that ends in portal space",
      new Session().server(0, say.teleport()).until(5),
    ],
    [
      "wire/stack-total",
      "a refused merge",
      stocked()
        .client(1, say.requestMerge(SWORD, OTHER, 5))
        .server(2, say.failedEvent(SWORD, 0))
        .server(3, say.setStackSize(OTHER, 1))
        .until(60),
    ],
    [
      "wire/unknown-attacker",
      "a capture that began after the login",
      new Session().server(1, say.hurtEvent("Drudge", 3)).until(30),
    ],
    [
      "wire/cell-mismatch",
      "a dungeon",
      new Session().server(0, say.position(DRUDGE, { y: -700, cell: 0x73030101 })),
    ],
  ])("leave %s not checked for %s", async (id, _, session) => {
    expect(await statusOf(id, session)).toBe("not-checked");
  });

  it("find a door that is created open and solid, and not one that is created open and ethereal", () => {
    const created = (state: number) => [
      ...at(
        0,
        { type: "identity", guid: CHEST, behaviour: 0x1000 },
        { type: "physics", guid: CHEST, state },
        { type: "motion", guid: CHEST, kind: "state", forwardCommand: 0x0b },
      ),
      ...at(300, { type: "marker", kind: "note", label: "" }),
    ];
    expect(checkEvents(created(0x18)).findings).toMatchObject([
      { check: "wire/door-open-and-solid", message: expect.stringContaining("created open") },
    ]);
    expect(checkEvents(created(0x1c)).findings).toEqual([]);
  });

  it("let a server hang up with an error once the player has logged out", () => {
    const hangUp = { type: "disconnect", direction: "server", connection: 1, cause: "error", inUse: true };
    const after = (kind) => checkEvents(at(0, { type: "marker", kind, label: "" }, hangUp)).findings.length;
    expect([after("login"), after("logout")]).toEqual([1, 0]);
  });

  it("let a closed chest change unseen", async () => {
    const session = stocked()
      .server(1, say.gameEvent(0x52).u32(CHEST))
      .server(9, say.contentsEvent(CHEST, []));
    expect(await statusOf("wire/container-mismatch", session)).toBe("passed");
  });
});
