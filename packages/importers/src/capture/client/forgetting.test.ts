import { type ImportOptions, toGuid } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { type Imported, importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { CHEST, DRUDGE, PLAYER, SWORD } from "../testing/messages";
import { Session } from "../testing/session";

const entity = ({ worldAt }: Imported, guid: number, seconds?: number) =>
  worldAt(seconds).entities.get(toGuid(guid));
const withDrudge = (creation: say.Creation = {}) =>
  Session.loggedIn().server(0, say.create(DRUDGE, { at: { x: 20 }, ...creation }));
const [HOME, NEXT_DOOR, TWO_AWAY, FAR] = [0xa9b40001, 0xaab50001, 0xabb40001, 0x11220001].map((cell) => ({
  cell,
})) as [say.Spot, say.Spot, say.Spot, say.Spot];
const jump = (to: say.Spot, stamp: number) => say.position(PLAYER, to, { position: stamp, teleport: stamp });

describe("an object that the player leaves behind", () => {
  it("is forgotten 25 s after it is out of the three by three landblocks", async () => {
    const imported = await importCapture(
      withDrudge().client(1, say.ownPosition(NEXT_DOOR)).client(40, say.ownPosition(TWO_AWAY)).until(99),
    );
    expect(imported.of("entity", DRUDGE).at(-1)).toMatchObject({
      edge: "Deleted",
      cause: "forgotten",
      frame: 65 * 30,
      provenance: "modelled",
    });
    expect(entity(imported, PLAYER)).toBeDefined();
  });

  it("stays if the player is back in time", async () => {
    expect(
      entity(
        await importCapture(withDrudge().server(1, jump(FAR, 1)).server(25, jump(HOME, 2)).until(99)),
        DRUDGE,
      ),
    ).toBeDefined();
  });

  it("is out of sight from the dungeon next to its own", async () => {
    const [here, there] = [0x01f10105, 0x01f20105].map((cell) => ({ cell, y: -20 })) as [say.Spot, say.Spot];
    const session = Session.loggedIn()
      .server(1, jump(here, 1), say.create(DRUDGE, { at: here }))
      .server(50, jump(there, 2))
      .until(99);
    const imported = await importCapture(session);
    expect([74, 76].map((seconds) => entity(imported, DRUDGE, seconds) !== undefined)).toEqual([true, false]);
  });

  it("takes what it holds with it, and the player keeps its own", async () => {
    const session = withDrudge()
      .server(0, say.createItem(SWORD, DRUDGE), say.createItem(SWORD + 1, PLAYER))
      .server(1, jump(FAR, 1))
      .until(99);
    expect([...(await importCapture(session)).worldAt().items.keys()]).toEqual([SWORD + 1]);
  });

  it("can be created again with its stamps at 0", async () => {
    const session = withDrudge({ position: 9 })
      .server(1, jump(FAR, 1))
      .server(60, jump(HOME, 2), say.create(DRUDGE, { at: { x: 15 } }));
    session.server(61, say.position(DRUDGE, { x: 16 }));
    expect(entity(await importCapture(session), DRUDGE)?.body?.place.x).toBe(16);
  });

  it("is told of when either side names it afterwards, and takes no arm", async () => {
    const session = withDrudge().server(1, jump(FAR, 1)).server(60, jump(HOME, 2));
    const imported = await importCapture(
      session.client(61, say.use(DRUDGE)).server(62, say.position(DRUDGE, { x: 21 })),
    );
    expect(imported.of("reference")).toMatchObject([
      { direction: "client", role: "target", absence: "forgotten", since: 26 * 30 },
      { direction: "server", role: "subject", absence: "forgotten" },
    ]);
    expect(entity(imported, DRUDGE)).toMatchObject({
      accepted: { place: { x: 21 } },
      body: undefined,
      route: undefined,
    });
  });

  it("loses its body at once in OpenAC alone, until the player returns", async () => {
    const session = withDrudge().server(1, jump(FAR, 1)).server(5, jump(HOME, 2));
    const bodies = async (options: ImportOptions) => {
      const imported = await importCapture(session, options);
      return [2, 6].map((seconds) => entity(imported, DRUDGE, seconds)?.body?.place.x);
    };
    expect([await bodies({}), await bodies({ client: "openac" })]).toEqual([
      [20, 20],
      [undefined, 20],
    ]);
  });
});

it("forgets what a closed container holds, and not what was taken out", async () => {
  const session = Session.loggedIn()
    .server(0, say.create(CHEST, { at: {}, itemType: 0x200, behaviour: 0x4 }))
    .server(
      1,
      say.contentsEvent(CHEST, [SWORD, SWORD + 1]),
      say.createItem(SWORD, CHEST),
      say.createItem(SWORD + 1, CHEST),
    )
    .server(40, say.putEvent(SWORD + 1, PLAYER), say.closeEvent(CHEST))
    .until(99);
  const { worldAt } = await importCapture(session);
  expect([64, 66].map((seconds) => [...worldAt(seconds).items.keys()])).toEqual([
    [SWORD, SWORD + 1],
    [SWORD + 1],
  ]);
});

it("lets an UpdateObject replace an object, whatever its instance, under the same local id", async () => {
  const replacement = say.create(DRUDGE, { at: { x: 30 }, instance: 4, name: "Replaced" }).done();
  const imported = await importCapture(
    withDrudge({ instance: 5, position: 9 }).server(1, say.opcode(0xf7db).raw(replacement.subarray(4))),
  );
  expect(entity(imported, DRUDGE)).toMatchObject({
    identity: { name: "Replaced" },
    body: { place: { x: 30 } },
    delta: { incarnation: 4, localId: entity(imported, DRUDGE, 0)?.delta?.localId },
  });
});

it.each([
  ["removes the object when its create comes", 24, 1, false],
  ["lapses after 25 s", 27, 1, true],
  ["leaves another instance alone", 2, 2, true],
])("a delete that comes first %s", async (_, seconds, instance, lives) => {
  const session = Session.loggedIn()
    .server(1, say.deleteObject(DRUDGE))
    .server(seconds, say.create(DRUDGE, { at: {}, instance }));
  expect(entity(await importCapture(session), DRUDGE) !== undefined).toBe(lives);
});

it("says what a create that it refused would have made", async () => {
  const { of } = await importCapture(
    withDrudge({ instance: 5 }).server(1, say.create(DRUDGE, { name: "Rat", instance: 2 })),
  );
  expect(of("lifetime")).toMatchObject([{ edge: "stale-create", name: "Rat", classId: 7, incarnation: 2 }]);
});

describe("an object with no create", () => {
  const walk = (session: Session) =>
    session
      .server(10, say.position(DRUDGE, { x: 20 }))
      .server(11, say.position(DRUDGE, { x: 21 }, { position: 2 }));
  const lateJoin = (at: say.Spot) => new Session().server(0, say.useDone()).client(0, say.ownPosition(at));
  const outcome = async (session: Session) => {
    const { of } = await importCapture(walk(session));
    return [of("route", DRUDGE).map(({ arm }) => arm), of("reference").length];
  };

  it("takes no arm after a login, or after a far teleport", async () => {
    expect(await outcome(Session.loggedIn())).toEqual([[], 2]);
    expect(
      await outcome(lateJoin(FAR).server(1, say.position(PLAYER, FAR)).server(2, jump(HOME, 2))),
    ).toEqual([[], 2]);
  });

  it("is taken to be held where its create may predate the capture", async () => {
    expect(await outcome(lateJoin(HOME))).toEqual([["SteadyStateInterpolate"], 0]);
  });
});
