import { add, type Draft, InputError, length, MoverFlag, NO_CELL, placeIn } from "@dreamscope/core";
import { NAMELESS_OTHER, NAMELESS_PLAYER } from "../movers";
import { cellFrom, type Entry, need } from "../tagged-log/entry";
import type { Meaning, Memory } from "./meaning";

const SIDES = ["Landblock", "None", "Clockwise", "CounterClockwise"];
const NAMELESS =
  "Lines that name no mover are given to a made-up one: 0x000F4240 for the player, 0x000F423F for any other.";

const bodyAfter = ({ guid, to }: Draft<"resolve">): Draft<"body"> => ({
  type: "body",
  guid,
  place: to,
  cause: "tick",
});

function polygonId(entry: Entry, key: string): number | undefined {
  const id = entry.id(key);
  if (id !== undefined && id > 0xffff) throw new InputError(`${key} is not a polygon id`);
  return id;
}

/** Logs print positions to three decimals or more. */
const SAME_PLACE = 0.002;

const resolve: Meaning = (entry, memory) => {
  const guid = entry.guid("ent") || NAMELESS_OTHER;
  const cell = entry.cell("cell");
  const from = entry.place("in", cell);
  const { start } = memory;
  const isStartedMove =
    start && Math.hypot(start.from.x - from.x, start.from.y - from.y, start.from.z - from.z) < SAME_PLACE;
  const move: Draft<"resolve"> = {
    type: "resolve",
    guid,
    from,
    wanted: entry.place("tgt", cell),
    to: entry.place("out", entry.cell("cell2") ?? cell),
    radius: isStartedMove ? start.radius : undefined,
    wasOnGround: entry.flag("groundedIn"),
    collisionNormal: entry.text("hit") === "yes" ? need("n", entry.vector("n")) : undefined,
  };
  memory.hasResolves = true;
  return { guid, events: [move, bodyAfter(move)] };
};

const stuckTick: Meaning = (entry, memory) => {
  const guid = entry.guid("mover") || NAMELESS_OTHER;
  const move: Draft<"resolve"> = {
    type: "resolve",
    guid,
    from: entry.place("in"),
    wanted: entry.place("tgt"),
    to: entry.place("out"),
  };
  return { guid, events: memory.hasResolves ? [] : [move, bodyAfter(move)] };
};

function endOfMove(entry: Entry, memory: Memory, { guid, place }: Draft<"body">): Draft<"resolve">[] {
  const { start } = memory;
  if (memory.hasResolves || start?.guid !== guid || !start.wanted) return [];
  const details = {
    moverFlags: entry.id("oi"),
    collisionNormal: entry.vector("hit"),
    contactPlane: entry.plane("cp.n", "cp.d"),
  };
  memory.start = { ...start, wanted: undefined };
  return [{ type: "resolve", ...start, wanted: start.wanted, to: place, ...details }];
}

const stepWalk: Meaning = (entry, memory) => {
  const isPlayer = ((entry.id("oi") ?? MoverFlag.IsPlayer) & MoverFlag.IsPlayer) !== 0;
  const guid = isPlayer ? NAMELESS_PLAYER : NAMELESS_OTHER;
  const place = entry.place("cur", entry.cell("cell"));
  const site = entry.text("site");
  const body: Draft<"body"> = {
    type: "body",
    guid,
    place,
    cause: "tick",
    contact: entry.flag("contact"),
    onWalkable: entry.flag("onWalkable"),
  };
  if (site === "find-start") {
    const step = entry.vector("req");
    const wanted = step && placeIn(place.cell, add(place, step));
    memory.start = { guid, from: place, wanted, radius: entry.float("radius") };
  }
  memory.assumptions.add(NAMELESS);
  return { guid, isPlayer, events: [...(site === "find-end" ? endOfMove(entry, memory, body) : []), body] };
};

const walkableNearest: Meaning = (entry) => {
  const found = !entry.line.words.includes("none");
  const query: Draft<"query"> = {
    type: "query",
    site: entry.text("site") ?? entry.line.tag,
    cell: entry.cell("cell"),
    centre: need("center", entry.vector("center")),
    radius: entry.float("r"),
    allowance: entry.float("allowance"),
    found,
    polygon: found ? need("poly", polygonId(entry, "poly")) : undefined,
    plane: entry.plane("n", "d"),
    distance: entry.float("dist"),
    gap: entry.float("gap"),
    insideEdges: entry.flag("insideEdges"),
    overlapsSphere: entry.flag("overlapsSphere"),
  };
  return { events: [query] };
};

const cellTransit: Meaning = (entry, memory) => {
  const [from, , to] = entry.line.words.map(cellFrom);
  const place = entry.place("pos", need("the new cell", to));
  const transit: Draft<"transit"> = {
    type: "transit",
    from: need("the old cell", from),
    to: place,
    reason: entry.text("reason"),
  };
  if (memory.hasResolves) return { events: [transit] };
  memory.assumptions.add(NAMELESS);
  return {
    guid: NAMELESS_PLAYER,
    isPlayer: true,
    events: [transit, { type: "body", guid: NAMELESS_PLAYER, place, cause: "tick" }],
  };
};

const polygonDump: Meaning = (entry) => {
  const sides = SIDES.indexOf(entry.text("sides") ?? "");
  const polygon = {
    id: need("polyId", polygonId(entry, "polyId")),
    sides: sides < 0 ? undefined : sides,
    plane: need("n", entry.plane("n", "d")),
    vertices: need("verts", entry.vectors("verts")),
  };
  return { events: [{ type: "polygon", cell: entry.cell("cell") ?? NO_CELL, polygon }] };
};

/** The line gives the old value, then the new. A plane of all zeros is a reset, not a contact. */
const contactWrite: Meaning = (entry) => {
  if (entry.line.words[0] !== "ContactPlane:") return { events: [] };
  const plane = need("the new plane", entry.plane("n2", "D2"));
  return {
    events: length(plane.normal) === 0 ? [] : [{ type: "contact", plane, caller: entry.text("caller") }],
  };
};

export const COLLISION_TAGS: Record<string, Meaning> = {
  resolve,
  "transit-fail": stuckTick,
  "step-walk": stepWalk,
  "walkable-nearest": walkableNearest,
  "cell-transit": cellTransit,
  "poly-dump": polygonDump,
  "cp-write": contactWrite,
};
