import { anyEventStream } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Draft, WorldEvent } from "./events/event";
import { NO_GUID, toCellId, toFrame, toGuid } from "./ids";
import { worldState } from "./state";
import { applyEvent, copyWorld, createWorld, keyframeEvents, worldFrom } from "./world";

const guid = toGuid(0x80000001);
const cell = toCellId(0xa9b40001);
const at = (x: number) => ({ cell, x, y: 0, z: 0 });

const delta = (edge: Draft<"entity">["edge"], rest = {}): Draft => {
  return {
    type: "entity",
    generation: 1,
    sequence: 1,
    edge,
    guid,
    localId: 1,
    incarnation: 1,
    cell,
    ...rest,
  };
};
const item = (edge: Draft<"inventory">["edge"], rest = {}): Draft => {
  return { type: "inventory", generation: 1, sequence: 1, edge, guid, ...rest };
};
const position = (x: number, gate: "Apply" | "Rejected" = "Apply"): Draft => {
  return { type: "position", guid, place: at(x), cause: "update", gate };
};
const NAME: Draft = { type: "identity", guid, name: "Rat" };
const BODY: Draft = { type: "body", guid, place: at(1), cause: "tick" };
const MOVE: Draft = { type: "move", guid, action: "put", stage: "requested" };

/** One draft to a frame. */
const world = (...drafts: Draft[]) =>
  worldFrom(drafts.map((draft, frame) => ({ frame: toFrame(frame), provenance: "recorded", ...draft })));
const entities = (...drafts: Draft[]) => worldState(world(...drafts), toFrame(0), null).entities;

describe("an entity", () => {
  const ALIVE = [delta("Registered"), NAME, BODY];

  it("has null for all that is unknown, and a provenance for all that is known", () => {
    expect(entities({ ...BODY, provenance: "modelled" } as Draft)).toEqual([
      {
        ...{ guid: "0x80000001", placeholder: false, name: null, incarnation: null, serverPosition: null },
        ...{ body: { ...at(1), cell: "0xA9B40001" }, arm: null, queue: null, leash: null },
        ...{ hidden: null, ethereal: null },
        provenance: { body: "modelled" },
      },
    ]);
  });

  it("is hidden or ethereal as its physics state says", () => {
    const state = (bits: number) => entities({ type: "physics", guid: BODY.guid, state: bits })[0];
    expect(state(0x4000)).toMatchObject({ hidden: true, ethereal: false });
    expect(state(0x4)).toMatchObject({ hidden: false, ethereal: true });
  });

  it("has no body from where it is said to have none until the next, in a keyframe too", () => {
    const falling: Draft = { type: "presence", guid: BODY.guid, noBody: "falling" };
    expect(entities(...ALIVE, falling)).toMatchObject([{ name: "Rat", body: null }]);
    expect(entities(...keyframeEvents(world(...ALIVE, falling, BODY)))).toMatchObject([{ body: { x: 1 } }]);
  });

  it("keeps its name and loses its body when it is withdrawn", () => {
    expect(entities(...ALIVE, delta("Updated"))).toMatchObject([{ name: "Rat", body: { x: 1 } }]);
    expect(entities(...ALIVE, delta("Withdrawn"))).toMatchObject([{ name: "Rat", body: null }]);
  });

  it("hands nothing on to its next incarnation", () => {
    expect(entities(...ALIVE, delta("Registered", { incarnation: 2 }))).toMatchObject([
      { incarnation: 2, name: null, body: null },
    ]);
  });

  it("is deleted only by its own incarnation's delta", () => {
    expect(entities(...ALIVE, delta("Deleted"))).toEqual([]);
    expect(entities(...ALIVE, delta("Deleted", { incarnation: 0 }))).toHaveLength(1);
  });

  it("is neither made nor moved by a refused position", () => {
    expect(entities(position(9, "Rejected"))).toEqual([]);
    expect(entities(position(2), position(9, "Rejected"))).toMatchObject([{ serverPosition: { x: 2 } }]);
  });

  it("takes its server position from a packet or a client's delta, whichever is newer", () => {
    const moved = delta("Updated", { place: at(5) });
    expect([entities(position(2), moved), entities(moved, position(2))]).toMatchObject([
      [{ serverPosition: { x: 5 } }],
      [{ serverPosition: { x: 2 } }],
    ]);
  });

  it("has the leash offset of its last step, until the leash is armed again", () => {
    const armed: Draft = { type: "leash", guid, armed: true, offset: 0 };
    const step: Draft = { type: "step", guid, wanted: at(1), braked: at(1), leashOffset: 12 };
    expect([entities(armed, step), entities(armed, step, armed)]).toMatchObject([
      [{ leash: { offset: 12 } }],
      [{ leash: { offset: 0 } }],
    ]);
  });
});

describe("the object table", () => {
  it("does not take in an unknown object that is moved", () => {
    expect([
      world(item("Moved")).items.size,
      world(item("Moved", { unknownObject: true })).items.size,
    ]).toEqual([1, 0]);
  });

  it.each([item("Removed"), item("Cleared", { guid: NO_GUID })])(
    "forgets an item and its move on $edge",
    (last) => {
      expect(world(item("Added"), MOVE).moves.size).toBe(1);
      expect(world(item("Added"), MOVE, last)).toEqual(createWorld());
    },
  );
});

describe("a world", () => {
  /** Three GUIDs and two incarnations, so that events meet. */
  const crowded = anyEventStream(60).map((events) =>
    events.map((event) => {
      const few = "guid" in event ? { guid: toGuid((event.guid ?? 0) % 3) } : {};
      return {
        ...event,
        ...few,
        ...(event.type === "entity" && { incarnation: event.incarnation % 2 }),
      } as WorldEvent;
    }),
  );

  it("is emptied by a restart", () => {
    const before = [BODY, item("Added"), MOVE, { type: "player", guid } as const];
    expect(world(...before, { type: "marker", kind: "restart", label: "" })).toEqual(createWorld());
  });

  it("is rebuilt exactly by its keyframe", () => {
    const rebuilds = fc.property(crowded, (events) => {
      expect(worldFrom(keyframeEvents(worldFrom(events)))).toEqual(worldFrom(events));
    });
    fc.assert(rebuilds);
  });

  it("leaves its copy alone as it goes on", () => {
    const leavesAlone = fc.property(crowded, crowded, (past, future) => {
      const live = worldFrom(past);
      const copy = copyWorld(live);
      for (const event of future) applyEvent(live, event);
      expect(copy).toEqual(worldFrom(past));
    });
    fc.assert(leavesAlone);
  });
});
