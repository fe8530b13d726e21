// acdream's RuntimeEntityDelta and RuntimeInventoryDelta as System.Text.Json writes them, turned into the JSON
// of our own events so that one schema judges both.
import { ENTITY_EDGES, INVENTORY_EDGES, NO_GUID } from "@dreamscope/core";
import { unquoted } from "../dotnet-json";
import { fold, foldKeys, isObject, type Json } from "./members";

type Members = ReadonlyMap<string, unknown>;

interface AcdreamDelta {
  readonly json: Json;
  /** Vector3 and Quaternion keep their numbers in fields, which are left out unless `IncludeFields` is set. */
  readonly lacksFields: boolean;
}

const membersOf = (json: unknown): Members => foldKeys(isObject(json) ? json : {});

const numberOf = (json: unknown): unknown => unquoted(json ?? undefined);

const numbersOf = (members: Members, names: Readonly<Record<string, string>>): Json =>
  Object.fromEntries(Object.entries(names).map(([ours, theirs]) => [ours, numberOf(members.get(theirs))]));

/** Our lists of edges are in the order of acdream's enums. */
function edgeOf(change: unknown, edges: readonly string[]): unknown {
  const written = numberOf(change);
  if (typeof written === "number") return edges[written] ?? written;
  return edges.find((edge) => typeof written === "string" && fold(edge) === fold(written)) ?? written;
}

function stampOf(stamp: Members): Json {
  const token = stamp.get("generation");
  return {
    ...numbersOf(stamp, { frame: "framenumber", sequence: "sequence" }),
    generation: numberOf(isObject(token) ? membersOf(token).get("value") : token),
  };
}

function entityDelta(delta: Members): AcdreamDelta {
  const entity = membersOf(delta.get("entity"));
  const identity = membersOf(entity.get("identity"));
  const position = membersOf(entity.get("position"));
  const frame = membersOf(position.get("frame"));
  const origin = membersOf(frame.get("origin"));
  const orientation = membersOf(frame.get("orientation"));
  const xyz = { x: "x", y: "y", z: "z" };
  return {
    lacksFields: position.size > 0 && origin.size === 0,
    json: {
      type: "entity",
      edge: edgeOf(delta.get("change"), ENTITY_EDGES),
      ...numbersOf(identity, { guid: "serverguid", localId: "localentityid", incarnation: "incarnation" }),
      ...numbersOf(entity, { cell: "cellid", physicsState: "physicsstate" }),
      place:
        origin.size > 0
          ? { cell: numberOf(position.get("objcellid")), ...numbersOf(origin, xyz) }
          : undefined,
      rotation: orientation.has("w") ? numbersOf(orientation, { w: "w", ...xyz }) : undefined,
      replacedInPlace: delta.get("replacedinplace") || undefined,
    },
  };
}

function itemFacts(edge: unknown, item: Members): Json {
  if (edge === "Cleared") return { guid: NO_GUID };
  const placement = numbersOf(item, {
    guid: "objectid",
    container: "containerid",
    slot: "containerslot",
    wielder: "wielderid",
    equipLocation: "equiplocation",
  });
  const facts = numbersOf(item, { incarnation: "incarnation", stackSize: "stacksize", value: "value" });
  const name = item.get("name") ?? undefined;
  // acdream fills in zeros for an object that its table does not hold. They are not that object's values.
  const unknown = edge === "Moved" && !name && Object.values(facts).every((fact) => fact === 0);
  return unknown ? { ...placement, unknownObject: true } : { ...placement, ...facts, name };
}

function inventoryDelta(delta: Members): AcdreamDelta {
  const edge = edgeOf(delta.get("change"), INVENTORY_EDGES);
  return {
    lacksFields: false,
    json: { type: "inventory", edge, ...itemFacts(edge, membersOf(delta.get("item"))) },
  };
}

/** Undefined for acdream's other stamped streams. They include chat, so nothing of them is kept. */
export function readAcdreamDelta(delta: Members): AcdreamDelta | undefined {
  if (!delta.has("entity") && !delta.has("item")) return undefined;
  const { json, lacksFields } = delta.has("entity") ? entityDelta(delta) : inventoryDelta(delta);
  const members = Object.entries({ ...json, ...stampOf(membersOf(delta.get("stamp"))) });
  return { lacksFields, json: Object.fromEntries(members.filter(([, value]) => value !== undefined)) };
}
