// A create starts an incarnation, or repeats one: to fill in a placeholder, or because the object came back
// into view. A repeat may be older than updates that overtook it, so each of its parts meets its own stamp.
import {
  Behaviour,
  type Draft,
  type EntityKind,
  isNewerStamp,
  NO_GUID,
  PhysicsState,
} from "@dreamscope/core";
import {
  bodyDraft,
  gateCreate,
  gatePosition,
  isValidPose,
  receiveMotion,
  receivePhysicsState,
  STAMP_NAMES,
  type Stamps,
  spawnMover,
} from "@dreamscope/motion";
import type { Meaning, Pose } from "../wire/message";
import type { ClientWorld } from "./client-world";
import { routePosition } from "./heights";
import type { Known } from "./known-objects";
import { deleteObject } from "./updates";

type Create = Meaning<"create">;

const CREATURE_TYPE = 0x10;

function kindOf({ physics, weenie }: Create): EntityKind {
  if (weenie.behaviour & Behaviour.Player) return "player";
  if (physics.state & PhysicsState.Missile) return "projectile";
  if (weenie.itemType & CREATURE_TYPE) return "creature";
  return weenie.behaviour & Behaviour.FixedInPlace || physics.state & PhysicsState.Static ? "static" : "item";
}

function identityOf(create: Create): Draft<"identity"> {
  const { guid, physics, weenie } = create;
  const { name, classId, behaviour } = weenie;
  const { scale, setup, stamps } = physics;
  return {
    type: "identity",
    guid,
    name,
    kind: kindOf(create),
    incarnation: stamps.instance,
    classId,
    scale,
    setup,
    behaviour,
  };
}

function lifetimeOf({ guid, physics, weenie }: Create, edge: Draft<"lifetime">["edge"]): Draft<"lifetime"> {
  const { name, classId } = weenie;
  return { type: "lifetime", guid, edge, incarnation: physics.stamps.instance, name, classId };
}

function positionOf({ guid, physics }: Create, pose: Pose): Draft<"position"> {
  const { instance, position, teleport, forcePosition } = physics.stamps;
  const valid = isValidPose(pose.place, pose.rotation);
  return {
    type: "position",
    guid,
    ...pose,
    cause: "create",
    velocity: physics.velocity,
    gate: valid ? "Apply" : "Rejected",
    refusal: valid ? undefined : "invalid",
    stamps: { instance, position, teleport, forcePosition },
  };
}

/** Something that is held stands where its parent does, whatever pose its create gives. */
const ownPose = ({ physics }: Create): Pose | undefined => (physics.parent ? undefined : physics.pose);

function standingPose(create: Create): Pose | undefined {
  const pose = ownPose(create);
  return pose && isValidPose(pose.place, pose.rotation) ? pose : undefined;
}

function makeBody(world: ClientWorld, create: Create, pose: Pose, physicsState: number): void {
  const { out, settings, bodies, forgetting } = world;
  const { guid, physics, weenie } = create;
  const { velocity, scale } = physics;
  const isLocal = guid === out.player;
  const animated = (weenie.itemType & CREATURE_TYPE) !== 0;
  if (!isLocal && forgetting.dropsBodyAt(pose.place)) return;
  bodies.enter(
    spawnMover({ guid, ...pose, isLocal, physicsState, velocity, scale, animated }, out.now.time, settings),
  );
}

function spawn(world: ClientWorld, create: Create, physicsState: number): void {
  const [given, standing] = [ownPose(create), standingPose(create)];
  if (given) world.out.recorded(positionOf(create, given));
  if (standing) makeBody(world, create, standing, physicsState);
}

function takeMotion({ out, bodies }: ClientWorld, { guid, physics }: Create): void {
  if (!physics.motion) return;
  const motion: Draft<"motion"> = { type: "motion", guid, ...physics.motion };
  const mover = bodies.wake(guid);
  out.recorded(motion);
  if (mover) receiveMotion(mover, motion, out.now.time);
}

function takePlace({ out }: ClientWorld, known: Known, create: Create): void {
  known.pose = standingPose(create);
  known.placedBy = { moment: out.now, cause: "create" };
}

function begin(world: ClientWorld, create: Create, operation: "create" | "replace"): Known {
  const { out, objects, bodies } = world;
  const { guid, physics } = create;
  const { state, parent, stamps } = physics;
  const known = objects.add(guid, stamps, "created");
  takePlace(world, known, create);
  bodies.remove(guid);
  const creation = { guid, incarnation: stamps.instance, physicsState: state, parent, ...known.pose };
  out.runtime.session()[operation](creation);
  out.recorded(identityOf(create));
  out.recorded({ type: "physics", guid, state });
  spawn(world, create, state);
  takeMotion(world, create);
  return known;
}

/** The newer pose of a repeated create is routed as a grounded position would be. */
function reposition(world: ClientWorld, create: Create, pose: Pose, stored: Stamps): void {
  const { out, bodies } = world;
  const { guid, physics } = create;
  const mover = bodies.wake(guid);
  if (!mover) return;
  const gated = gatePosition(
    stored,
    { guid, ...pose, grounded: true, stamps: physics.stamps },
    false,
  ).position;
  const { gate, refusal, teleportAdvanced } = gated;
  const position = { ...positionOf(create, pose), gate, refusal, teleportAdvanced, stored: gated.stored };
  const { cell } = mover;
  out.recorded(position);
  if (mover.isLocal) {
    Object.assign(mover, pose, { cell: pose.place.cell });
    bodies.publish(mover, cell, [bodyDraft(mover, "create")]);
  } else bodies.publish(mover, cell, routePosition(world, mover, { ...position, grounded: true }));
}

const isOutdated = (stored: Stamps, { physics }: Create, name: keyof Stamps): boolean => {
  const held = stored[name];
  return held !== undefined && isNewerStamp(held, physics.stamps[name]);
};

function repeat(world: ClientWorld, create: Create, known: Known): Known {
  const { out, bodies } = world;
  const { guid, physics } = create;
  const { stamps } = physics;
  const stored = known.stamps;
  const newest = STAMP_NAMES.map((name) => [
    name,
    isOutdated(stored, create, name) ? stored[name] : stamps[name],
  ]);
  known.stamps = Object.fromEntries(newest);

  const held = out.runtime.entity(guid);
  const physicsState = isOutdated(stored, create, "state")
    ? (held?.physicsState ?? physics.state)
    : physics.state;
  const pose = standingPose(create);
  const mover = bodies.wake(guid);
  const keepsPlace =
    isOutdated(stored, create, "position") || (mover && pose && stored.position === stamps.position);
  const whereabouts = keepsPlace ? held : { ...pose, parent: physics.parent, cell: pose && mover?.cell };
  if (!keepsPlace) takePlace(world, known, create);
  out.runtime.session().create({ ...whereabouts, guid, incarnation: stamps.instance, physicsState });
  out.recorded(identityOf(create));
  out.recorded({ type: "physics", guid, state: physicsState });

  if (!keepsPlace && !pose) bodies.remove(guid);
  else if (mover) {
    const { scale = 1 } = physics;
    const scaled = bodies.add(scale === mover.scale ? mover : { ...mover, scale });
    bodies.publish(scaled, scaled.cell, receivePhysicsState(scaled, physicsState));
    if (!keepsPlace && pose) reposition(world, create, pose, stored);
  } else if (!keepsPlace) spawn(world, create, physicsState);
  else if (known.pose) makeBody(world, create, known.pose, physicsState);

  const newBody = known.motion && bodies.wake(guid);
  if (stored.movement === undefined || isNewerStamp(stamps.movement, stored.movement))
    takeMotion(world, create);
  else if (newBody && known.motion) receiveMotion(newBody, known.motion, out.now.time);
  known.motion = undefined;
  return known;
}

/** Undefined if the create is not taken. */
function take(world: ClientWorld, create: Create): Known | undefined {
  const { out, settings, objects, inventory, forgetting } = world;
  const known = objects.get(create.guid);
  if (create.replaces && settings.rules.updateObjectReplaces) {
    out.recorded(lifetimeOf(create, "described"));
    inventory.replace(create);
    return begin(world, create, "replace");
  }
  if (!known) return begin(world, create, "create");
  const { verdict } = gateCreate(known.stamps, create.physics.stamps);
  const isBehind =
    verdict === "StaleGeneration" ||
    (verdict === "ExistingGeneration" && isOutdated(known.stamps, create, "position"));
  // Stamps that start again are the server's word that it takes the object for forgotten. And a client cannot
  // hold a create against updates that it dropped.
  const startsAgain = isBehind && create.guid !== out.player && forgetting.mayHaveForgotten(known);
  if (startsAgain || (verdict === "StaleGeneration" && known.presence === "absent")) {
    inventory.replace(create);
    return begin(world, create, "replace");
  }
  if (verdict === "ExistingGeneration") return repeat(world, create, known);
  if (verdict !== "StaleGeneration") return begin(world, create, "create");
  out.recorded(lifetimeOf(create, "stale-create"));
  return undefined;
}

export function receiveCreate(world: ClientWorld, create: Create): void {
  const { out, objects, inventory, forgetting, combat } = world;
  const { guid, physics, weenie } = create;
  const { instance } = physics.stamps;
  const isDeleted = objects.hasHeldDelete(guid, instance);
  const isNew = objects.get(guid)?.presence !== "created";
  const known = guid ? take(world, create) : undefined;
  if (!known) return;
  const kind = kindOf(create);
  known.name = weenie.name;
  objects.markCreated(known);
  inventory.create(create, kind === "item");
  if (guid === out.player && known.pose) forgetting.playerMoved(known.pose.place);
  forgetting.placed(known);
  if (!known.pose) forgetting.held(guid, physics.parent || weenie.wielder || weenie.container || NO_GUID);
  if (kind === "projectile" && isNew && known.pose) combat.launched(create);
  if (isDeleted) deleteObject(world, { kind: "delete", guid, instance });
}
