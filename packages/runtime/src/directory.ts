import {
  type CellId,
  type EntityEdge,
  type Guid,
  isNewerStamp,
  NO_CELL,
  PhysicsState,
  type Place,
  placeIn,
  type Rotation,
  type World,
} from "@dreamscope/core";
import { type EntityChange, type Ledger, sealed } from "./ledger";
import type { LocalIds } from "./local-ids";

export interface EntityKey {
  readonly guid: Guid;
  readonly incarnation: number;
  readonly localId: number;
}

/** A GUID means whichever incarnation lives. Each further part of a key that is given must match too. */
export type EntityRef = Guid | (Pick<EntityKey, "guid"> & Partial<EntityKey>);

/** What is committed about an entity. `cell` is 0 while it is out of the world. */
export type EntityView = EntityKey &
  Pick<EntityChange, "cell" | "physicsState" | "place" | "rotation" | "parent">;

export interface Pose {
  readonly place: Place;
  readonly rotation?: Rotation;
  /** The cell to commit, where that is not the one that the packet names. */
  readonly cell?: CellId;
}

/** With no `place` the entity lives outside the world, as an item in a pack does. */
export interface Creation extends Partial<Pose> {
  readonly guid: Guid;
  readonly incarnation: number;
  readonly physicsState?: number;
  readonly parent?: Guid;
}

/** A stale input publishes nothing. A refresh is published even if it repeats what is held; the same cell is not. */
export interface Directory {
  /** Registers, refreshes the same incarnation, or replaces an older one. */
  create(creation: Creation): void;
  /** An accepted position. It also rebuckets the entity, or brings it back into the world. */
  reposition(entity: EntityRef, pose: Pose): void;
  update(entity: EntityRef, cause: "appearance" | "vector" | "movement"): void;
  setState(entity: EntityRef, physicsState: number): void;
  /** Parenting takes the entity out of the world. */
  setParent(entity: EntityRef, parent: Guid): void;
  /** Cell 0 withdraws it. */
  rebucket(entity: EntityRef, cell: CellId): void;
  withdraw(entity: EntityRef, cause?: "pickup" | "cell"): void;
  /** The object is described anew, whatever its incarnation. Only its local id stays. */
  replace(creation: Creation): void;
  /** An object is `forgotten` when the client drops it with no word from the server. */
  delete(entity: EntityRef, cause?: "delete" | "forgotten"): void;
}

type Cause = EntityChange["cause"];

export function findEntity(world: World, ref: EntityRef): EntityView | undefined {
  const key: Exclude<EntityRef, Guid> = typeof ref === "number" ? { guid: ref } : ref;
  const delta = world.entities.get(key.guid)?.delta;
  if (!delta) return undefined;
  const { guid, localId, incarnation, cell, physicsState, place, rotation, parent } = delta;
  const matches = (key.incarnation ?? incarnation) === incarnation && (key.localId ?? localId) === localId;
  return matches ? { guid, localId, incarnation, cell, physicsState, place, rotation, parent } : undefined;
}

const isHidden = (physicsState = 0): boolean => (physicsState & PhysicsState.Hidden) !== 0;

/** Copies at the game's precision, so the caller's objects cannot change a delta. */
function storedPose({ place, rotation: turn }: Partial<Pose>): Pick<EntityView, "place" | "rotation"> {
  const { fround } = Math;
  return {
    place: place && sealed(placeIn(place.cell, place)),
    rotation: turn && sealed({ w: fround(turn.w), x: fround(turn.x), y: fround(turn.y), z: fround(turn.z) }),
  };
}

export function createDirectory(ledger: Ledger, localIds: LocalIds): Directory & { tearDown(): void } {
  function commit(edge: EntityEdge, entity: EntityView, cause: Cause): EntityView {
    ledger.commit({
      type: "entity",
      edge,
      ...entity,
      cause,
      replacedInPlace: cause === "replaced" || undefined,
    });
    return entity;
  }

  function commitCell(entity: EntityView, cell: CellId, cause: Cause): EntityView {
    if (cell === entity.cell) return entity;
    if (cell !== NO_CELL) return commit("Rebucketed", { ...entity, cell, parent: undefined }, cause);
    return commit("Withdrawn", { ...entity, cell, place: undefined, rotation: undefined }, cause);
  }

  function create(creation: Creation): void {
    const { guid, incarnation, parent } = creation;
    const old = findEntity(ledger.world, guid);
    const cell = parent ? NO_CELL : (creation.cell ?? creation.place?.cell ?? NO_CELL);
    const facts = { ...storedPose(parent ? {} : creation), parent: parent || undefined };
    if (old?.incarnation === incarnation) {
      const physicsState = creation.physicsState ?? old.physicsState;
      const updated = commit("Updated", { ...old, ...facts, physicsState }, "create");
      if (isHidden(physicsState) && !isHidden(old.physicsState)) commit("Hidden", updated, "create");
      commitCell(updated, cell, "create");
    } else if (!old || isNewerStamp(incarnation, old.incarnation)) {
      // Claimed first: if none is left, the old incarnation must still stand.
      const localId = localIds.claim();
      const { physicsState } = creation;
      if (old) commit("Deleted", old, "replaced");
      commit("Registered", { guid, localId, incarnation, cell, physicsState, ...facts }, "create");
    }
  }

  const onLiving =
    <Rest extends unknown[]>(change: (entity: EntityView, ...rest: Rest) => void) =>
    (ref: EntityRef, ...rest: Rest): void => {
      const entity = findEntity(ledger.world, ref);
      if (entity) change(entity, ...rest);
    };

  return {
    create,
    reposition: onLiving((entity, pose: Pose) => {
      const updated = commit("Updated", { ...entity, ...storedPose(pose), parent: undefined }, "position");
      commitCell(updated, pose.cell ?? pose.place.cell, "position");
    }),
    update: onLiving((entity, cause: Cause) => commit("Updated", entity, cause)),
    setState: onLiving((entity, physicsState: number) => {
      const hides = isHidden(physicsState) && !isHidden(entity.physicsState);
      commit(hides ? "Hidden" : "Updated", { ...entity, physicsState }, "state");
    }),
    setParent: onLiving((entity, parent: Guid) => {
      const updated = commit("Updated", { ...entity, parent: parent || undefined }, "parent");
      if (parent) commitCell(updated, NO_CELL, "parent");
    }),
    rebucket: onLiving((entity, cell: CellId) => commitCell(entity, cell, "cell")),
    withdraw: onLiving((entity, cause: Cause = "pickup") => {
      if (entity.parent) commit("Updated", { ...entity, parent: undefined }, "parent");
      else commitCell(entity, NO_CELL, cause);
    }),
    replace(creation) {
      const old = findEntity(ledger.world, creation.guid);
      const { incarnation } = creation;
      if (old) commit("Updated", { ...commitCell(old, NO_CELL, "create"), incarnation }, "create");
      create(creation);
    },
    delete: onLiving((entity, cause: Cause = "delete") => commit("Deleted", entity, cause)),
    tearDown() {
      const retire = onLiving((entity) => commit("Deleted", commitCell(entity, NO_CELL, "reset"), "reset"));
      for (const guid of [...ledger.world.entities.keys()]) retire(guid);
    },
  };
}
