import { toGuid } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { type Imported, importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { CHEST, PLAYER, SWORD } from "../testing/messages";
import { Session } from "../testing/session";

const OTHER = SWORD + 1;
const item = ({ worldAt }: Imported, guid: number, seconds?: number) =>
  worldAt(seconds).items.get(toGuid(guid));
const stages = ({ of }: Imported) => of("move").map(({ stage, provenance }) => `${stage} ${provenance}`);
const stocked = () =>
  Session.loggedIn().server(0, say.createItem(SWORD, CHEST, 5), say.createItem(OTHER, PLAYER, 2));
const asked = () => stocked().client(1, say.requestPut(SWORD, PLAYER));

describe("the inventory", () => {
  it("moves an item at once, and settles when the server agrees", async () => {
    const imported = await importCapture(asked().server(2, say.putEvent(SWORD, PLAYER)));
    expect(item(imported, SWORD, 1)).toMatchObject({ container: PLAYER, cause: "optimistic" });
    expect(stages(imported)).toEqual(["requested recorded", "confirmed modelled"]);
  });

  it("rolls a refused move back", async () => {
    const imported = await importCapture(asked().server(2, say.failedEvent(SWORD, 42)));
    expect(item(imported, SWORD)).toMatchObject({ container: CHEST, cause: "rollback" });
    expect(stages(imported)).toEqual(["requested recorded", "refused recorded", "rolled-back modelled"]);
  });

  it("ignores an event that a later one about the same item overtook", async () => {
    const session = stocked()
      .server(1, say.putEvent(SWORD, PLAYER, 8))
      .server(1.1, say.putEvent(SWORD, CHEST, 7));
    expect(item(await importCapture(session), SWORD)?.container).toBe(PLAYER);
  });

  it("leaves a merge to the server, whose first word confirms it", async () => {
    const session = stocked()
      .client(1, say.requestMerge(SWORD, OTHER, 5))
      .server(2, say.removeItem(SWORD), say.setStackSize(OTHER, 7));
    const imported = await importCapture(session);
    expect(item(imported, SWORD, 1)).toMatchObject({ container: CHEST, stackSize: 5 });
    expect([item(imported, SWORD), item(imported, OTHER)?.stackSize]).toEqual([undefined, 7]);
    expect(stages(imported)).toEqual(["requested recorded", "confirmed modelled"]);
  });

  it("confirms a split when its stack shrinks", async () => {
    const imported = await importCapture(
      stocked().client(1, say.requestSplit(SWORD, 2)).server(2, say.setStackSize(SWORD, 3)),
    );
    expect(imported.of("move").at(-1)).toMatchObject({ action: "split", stage: "confirmed", amount: 2 });
  });

  it("shows a listed item before its create, and invents nothing about it", async () => {
    const session = Session.loggedIn()
      .server(1, say.contentsEvent(CHEST, [OTHER, SWORD]))
      .server(2, say.createItem(SWORD, CHEST));
    const imported = await importCapture(session);
    expect(item(imported, SWORD, 1)).toMatchObject({ container: CHEST, slot: 1 });
    expect(item(imported, SWORD, 1)?.name).toBeUndefined();
    expect(item(imported, SWORD)).toMatchObject({ name: "Arrow", slot: 1 });
  });

  it("does not bring a removed item back for a late message", async () => {
    const imported = await importCapture(
      stocked().server(1, say.removeItem(SWORD), say.putEvent(SWORD, PLAYER)),
    );
    expect(item(imported, SWORD)).toBeUndefined();
  });
});
