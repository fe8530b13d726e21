// A create starts an incarnation, or repeats one: to fill in a placeholder, or because the object came back
// into view. A repeat may be older than updates that overtook it, so each of its parts meets its own stamp.
import { type Draft, type EntityKind, isNewerStamp, PhysicsState } from "@dreamscope/core";
import {
  bodyDraft,
  gateCreate,
  gatePosition,
  isValidPose,
  presenceDraft,
  receiveMotion,
  receivePhysicsState,
  receivePosition,
  STAMP_NAMES,
  type Stamps,
  spawnMover,
} from "@dreamscope/motion";
import type { Meaning, Pose } from "../wire/message";
import type { Scene } from "./scene";

type Create = Meaning<"create">;

const CREATURE_TYPE = 0x10;
const Behaviour = { FixedInPlace: 0x4, Player: 0x8 } as const;

function kindOf({ physics, weenie }: Create): EntityKind {
  if (weenie.behaviour & Behaviour.Player) return "player";
  if (physics.state & PhysicsState.Missile) return "projectile";
  if (weenie.itemType & CREATURE_TYPE) return "creature";
  return weenie.behaviour & Behaviour.FixedInPlace || physics.state & PhysicsState.Static ? "static" : "item";
}

function identityOf(create: Create): Draft<"identity"> {
  const { guid, physics, weenie } = create;
  const { name, classId } = weenie;
  const incarnation = physics.stamps.instance;
  return { type: "identity", guid, name, kind: kindOf(create), incarnation, classId, scale: physics.scale };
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

function spawn({ stage, bodies }: Scene, create: Create, physicsState: number): void {
  const pose = ownPose(create);
  if (pose) stage.recorded(positionOf(create, pose));
  if (!pose || !standingPose(create)) return;
  const { guid, physics } = create;
  const { velocity, scale } = physics;
  const spec = { guid, ...pose, isLocal: guid === stage.player, physicsState, velocity, scale };
  const { mover, drafts } = spawnMover(spec, stage.now.time);
  const presence = presenceDraft(mover);
  bodies.publish(bodies.add(mover), mover.cell, presence.drawn ? drafts : [...drafts, presence]);
}

function takeMotion({ stage, bodies }: Scene, { guid, physics }: Create): void {
  if (!physics.motion) return;
  const motion: Draft<"motion"> = { type: "motion", guid, ...physics.motion };
  const mover = bodies.wake(guid);
  stage.recorded(motion);
  if (mover) receiveMotion(mover, motion, stage.now.time);
}

function begin(scene: Scene, create: Create): void {
  const { stage, roster, bodies } = scene;
  const { guid, physics } = create;
  const { state, parent, stamps } = physics;
  roster.enrol(guid, { stamps });
  bodies.remove(guid);
  stage.runtime
    .session()
    .create({ guid, incarnation: stamps.instance, physicsState: state, parent, ...standingPose(create) });
  stage.recorded(identityOf(create));
  stage.recorded({ type: "physics", guid, state });
  spawn(scene, create, state);
  takeMotion(scene, create);
}

/** The newer pose of a repeated create is routed as a grounded position would be. */
function reposition({ stage, bodies }: Scene, create: Create, pose: Pose, stored: Stamps): void {
  const { guid, physics } = create;
  const mover = bodies.wake(guid);
  if (!mover) return;
  const {
    gate,
    refusal,
    teleportAdvanced,
    stored: before,
  } = gatePosition(stored, { guid, ...pose, grounded: true, stamps: physics.stamps }, false).position;
  const position = { ...positionOf(create, pose), gate, refusal, teleportAdvanced, stored: before };
  const { cell } = mover;
  stage.recorded(position);
  if (mover.isLocal) {
    Object.assign(mover, pose, { cell: pose.place.cell });
    bodies.publish(mover, cell, [bodyDraft(mover, "create")]);
  } else
    bodies.publish(mover, cell, receivePosition(mover, { ...position, grounded: true }, bodies.around()));
}

function repeat(scene: Scene, create: Create, stored: Stamps): void {
  const { stage, roster, bodies } = scene;
  const { guid, physics } = create;
  const { stamps } = physics;
  const isOutdated = (name: keyof Stamps): boolean => {
    const held = stored[name];
    return held !== undefined && isNewerStamp(held, stamps[name]);
  };
  const newest = STAMP_NAMES.map((name) => [name, isOutdated(name) ? stored[name] : stamps[name]]);
  roster.enrol(guid, { stamps: Object.fromEntries(newest) });

  const held = stage.runtime.entity(guid);
  const physicsState = isOutdated("state") ? (held?.physicsState ?? physics.state) : physics.state;
  const pose = standingPose(create);
  const mover = bodies.wake(guid);
  const keepsPlace = isOutdated("position") || (mover && pose && stored.position === stamps.position);
  const whereabouts = keepsPlace ? held : { ...pose, parent: physics.parent, cell: pose && mover?.cell };
  stage.runtime.session().create({ ...whereabouts, guid, incarnation: stamps.instance, physicsState });
  stage.recorded(identityOf(create));
  stage.recorded({ type: "physics", guid, state: physicsState });

  if (!keepsPlace && !pose) bodies.remove(guid);
  else if (mover) {
    const scaled = bodies.add({ ...mover, scale: physics.scale ?? 1 });
    bodies.publish(scaled, scaled.cell, receivePhysicsState(scaled, physicsState));
    if (!keepsPlace && pose) reposition(scene, create, pose, stored);
  } else if (!keepsPlace) spawn(scene, create, physicsState);
  if (stored.movement === undefined || isNewerStamp(stamps.movement, stored.movement))
    takeMotion(scene, create);
}

export function receiveCreate(scene: Scene, create: Create): void {
  const known = scene.roster.get(create.guid);
  const { verdict } = gateCreate(known?.stamps, create.physics.stamps);
  if (verdict === "StaleGeneration" || !create.guid) return;
  if (known && verdict === "ExistingGeneration") repeat(scene, create, known.stamps);
  else begin(scene, create);
  scene.inventory.create(create, kindOf(create) === "item");
}
