import { z } from "zod";
import { bits, cell, count, defineEvent, f32, flag, guid, i32, place, rotation, text } from "./fields";

export const ENTITY_EDGES = [
  "Registered",
  "Updated",
  "Rebucketed",
  "Hidden",
  "Withdrawn",
  "Deleted",
] as const;
export const INVENTORY_EDGES = ["Added", "Updated", "Moved", "Removed", "Cleared"] as const;
export const ENTITY_KINDS = ["player", "creature", "projectile", "item", "static"] as const;

export const entity = defineEvent("entity", "An entity delta, with the entity as committed.", {
  generation: count,
  sequence: count,
  edge: z.enum(ENTITY_EDGES),
  guid,
  localId: count,
  incarnation: count,
  cell,
  physicsState: bits.optional(),
  /** The last accepted packet's pose, not the body's. */
  place: place.optional(),
  rotation: rotation.optional(),
  parent: guid.optional(),
  cause: z
    .enum([
      "create",
      "appearance",
      "vector",
      "movement",
      "position",
      "state",
      "parent",
      "pickup",
      "cell",
      "delete",
      "replaced",
      "reset",
      "forgotten",
    ])
    .optional(),
  /** Set on a `Deleted` when a newer incarnation takes the GUID over at once. */
  replacedInPlace: flag.optional(),
});

export const inventory = defineEvent("inventory", "An inventory delta, with the object as committed.", {
  generation: count,
  sequence: count,
  edge: z.enum(INVENTORY_EDGES),
  /** 0 on `Cleared`. */
  guid,
  incarnation: count.optional(),
  name: text.optional(),
  /** 0 for none; absent when unknown. */
  container: guid.optional(),
  slot: i32.optional(),
  wielder: guid.optional(),
  equipLocation: bits.optional(),
  stackSize: i32.optional(),
  value: i32.optional(),
  cause: z.enum(["server", "optimistic", "confirmed", "rollback", "contents", "reset"]).optional(),
  /** On a `Moved` for an object that the table does not hold. */
  unknownObject: flag.optional(),
});

export const move = defineEvent("move", "A stage in the life of the player's request to move an item.", {
  guid,
  action: z.enum(["put", "wield", "drop", "merge", "split"]),
  stage: z.enum(["requested", "confirmed", "rolled-back", "refused", "superseded"]),
  container: guid.optional(),
  slot: i32.optional(),
  equipLocation: bits.optional(),
  /** The other stack of a merge or split. */
  other: guid.optional(),
  amount: i32.optional(),
  error: count.optional(),
});

export const generation = defineEvent(
  "generation",
  "A generation of the runtime opened, or a reset sealed it.",
  {
    generation: count,
    edge: z.enum(["opened", "sealed"]),
  },
);

export const player = defineEvent("player", "Which entity is the local player; 0 for none.", { guid });

export const identity = defineEvent("identity", "What an entity is. It follows the entity's `Registered`.", {
  guid,
  name: text.optional(),
  kind: z.enum(ENTITY_KINDS).optional(),
  incarnation: count.optional(),
  /** Known only from updates, or given a made-up GUID by a source that has none. */
  placeholder: z.enum(["never-created", "made-up-guid"]).optional(),
  classId: count.optional(),
  scale: f32.optional(),
  radius: f32.optional(),
  height: f32.optional(),
  /** The id of its model in the game's data, which has its collision shapes. */
  setup: bits.optional(),
  /** The flags of its create, of which `Behaviour` names some. */
  behaviour: bits.optional(),
});

export const physics = defineEvent("physics", "An entity's physics state, as the server gave it.", {
  guid,
  state: bits,
});

export const lifetime = defineEvent("lifetime", "What a client did with a create or a delete.", {
  guid,
  edge: z.enum([
    "created",
    "created-again",
    "resent",
    "stale-create",
    "described",
    "deleted",
    "delete-ignored",
    "delete-held",
    "forgotten",
  ]),
  /** The one that the message named. */
  incarnation: count,
  cell: cell.optional(),
  playerCell: cell.optional(),
  /** Along the ground. */
  playerDistance: f32.optional(),
  /** What a create that was not taken said the object is. */
  name: text.optional(),
  classId: count.optional(),
});

export type EntityEdge = (typeof ENTITY_EDGES)[number];
export type InventoryEdge = (typeof INVENTORY_EDGES)[number];
export type EntityKind = (typeof ENTITY_KINDS)[number];
