import { conditionsOf, PhysicsState, toGuid } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { CHEST, DRUDGE, PLAYER, SWORD } from "../testing/messages";
import { Session } from "../testing/session";

const answers = async (session: Session) =>
  (await importCapture(session))
    .of("request")
    .flatMap(({ guid, stage, error }) => (stage === "requested" ? [] : [[guid, stage, error]]));

describe("requests", () => {
  it("are answered in the order asked", async () => {
    const session = Session.loggedIn()
      .client(1, say.use(CHEST), say.castAt(DRUDGE, 27))
      .server(2, say.useDone(0x1d), say.useDone());
    expect(await answers(session)).toEqual([
      [CHEST, "refused", 0x1d],
      [DRUDGE, "done", undefined],
    ]);
  });

  it("stay open if their answer was lost, and do not take a later one's", async () => {
    const session = Session.loggedIn()
      .client(1, say.use(CHEST))
      .client(60, say.use(SWORD))
      .server(61, say.useDone());
    expect(await answers(session)).toEqual([[SWORD, "done", undefined]]);
  });

  it("to give are answered by what becomes of the item", async () => {
    const session = Session.loggedIn()
      .client(1, say.give(SWORD, DRUDGE), say.give(SWORD + 1, DRUDGE))
      .server(2, say.useDone(), say.failedEvent(SWORD + 1, 0), say.putEvent(SWORD, DRUDGE));
    expect(await answers(session)).toEqual([
      [SWORD + 1, "refused", 0],
      [SWORD, "done", undefined],
    ]);
  });
});

it("takes a missile that appears beside a casting player for its spell's, and says that this is modelled", async () => {
  const missile = (guid: number, x: number) => say.create(guid, { at: { x }, state: PhysicsState.Missile });
  const { of } = await importCapture(
    Session.loggedIn()
      .client(1, say.castAt(DRUDGE, 27))
      .server(2, missile(SWORD, 11), missile(SWORD + 1, 40)),
  );
  expect(of("combat").map(({ kind, by, spell, provenance }) => [kind, by, spell, provenance])).toEqual([
    ["missile", PLAYER, 27, "modelled"],
    ["missile", undefined, undefined, "recorded"],
  ]);
});

it("gives a blow to the opponent that the player engaged, and to none where namesakes cannot be told apart", async () => {
  const session = Session.loggedIn()
    .server(0, say.create(DRUDGE, { at: {} }), say.create(DRUDGE + 1, { at: {} }))
    .server(1, say.hurtEvent("Drudge", 3))
    .client(2, say.attack(DRUDGE + 1))
    .server(3, say.hitEvent("Drudge", 8));
  expect((await importCapture(session)).of("combat")).toMatchObject([
    { kind: "hurt", guid: undefined, damage: 3, critical: true },
    { kind: "attack", guid: DRUDGE + 1 },
    { kind: "hit", guid: DRUDGE + 1, damage: 8, damageType: 4, critical: false },
  ]);
});

it("gives a blow that the player takes to its attacker, and not to its target of the same name", async () => {
  const session = Session.loggedIn()
    .server(0, say.create(DRUDGE, { at: {} }), say.create(DRUDGE + 1, { at: {} }), say.attackedBy(DRUDGE))
    .client(1, say.attack(DRUDGE + 1))
    .server(2, say.hurtEvent("Drudge", 3));
  expect((await importCapture(session)).of("combat").at(-1)).toMatchObject({ kind: "hurt", guid: DRUDGE });
});

it("says which keys are down", async () => {
  const move = (order: number, flags: number, ...values: number[]) =>
    say
      .action(0xf61c, order)
      .u32(flags, ...values)
      .raw(say.pose({}))
      .u16(1, 0, 0, 0)
      .u8(1)
      .align();
  const { of } = await importCapture(
    Session.loggedIn().client(
      1,
      move(1, 0x105, 2, 0x45000005, 0x6500000e),
      move(2, 0x20, 0x6500000f),
      move(3, 0),
    ),
  );
  expect(of("command").map(({ keys }) => keys)).toEqual([["forward", "turn-left", "run"], ["right"], []]);
});

it("knows what is open, dead or hidden", async () => {
  const session = Session.loggedIn()
    .server(0, say.create(CHEST, { at: {}, behaviour: 0x1004 }), say.create(DRUDGE, { at: {} }))
    .server(
      1,
      say.movement(CHEST, 0x0b, 1),
      say.movement(DRUDGE, 0x11, 1),
      say.setState(DRUDGE, PhysicsState.Hidden, 1),
    )
    .server(2, say.movement(CHEST, 0x0c, 2));
  const { worldAt } = await importCapture(session);
  const conditions = (guid: number, seconds: number) => {
    const entity = worldAt(seconds).entities.get(toGuid(guid));
    return entity && conditionsOf(entity);
  };
  expect([0, 1, 2].map((seconds) => conditions(CHEST, seconds))).toEqual([[], ["open"], []]);
  expect(conditions(DRUDGE, 1)).toEqual(["dead", "hidden"]);
});
