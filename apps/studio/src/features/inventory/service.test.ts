import { expect, test } from "vitest";
import { bodyAt, DRUDGE, itemDelta, WASP } from "../../model/testing/events";
import { testStudio } from "../../model/testing/test-studio";
import { createHost } from "../../worker/host";
import * as service from "./service";

test("an item's history has each delta's place in its frame, and the palette knows an item that is gone", async () => {
  const { studio, openEvents } = testStudio({ worker: createHost({ atHand: [service] }) });
  const run = await openEvents([
    itemDelta(0, "Cleared", { guid: 0 }),
    ...[bodyAt(2, 1), itemDelta(2, "Added", { name: "Anvil" }), itemDelta(2, "Added", { guid: DRUDGE })],
    itemDelta(2, "Moved", { container: DRUDGE }),
    itemDelta(5, "Cleared", { guid: 0 }),
  ]);
  const history = await studio.worker.ask(run, "itemHistory", WASP);
  expect(history.map(({ event, index }) => [event.frame, index])).toEqual([
    [2, 1],
    [2, 3],
    [5, 0],
  ]);
  expect(await studio.worker.ask(run, "itemNames")).toEqual([
    { guid: WASP, name: "Anvil" },
    { guid: DRUDGE },
  ]);
});
