// Messages about an object that exists. Each passes the timestamp gate first, and one that is refused
// changes nothing; only a refused position or delete leaves an event behind.
import { type Draft, type Guid, isNewerStamp, MotionCommand, rotate, vec32 } from "@dreamscope/core";
import {
  createMover,
  gateDelete,
  gateMovement,
  gatePosition,
  gateUpdate,
  isValidPose,
  type Mover,
  receiveCommand,
  receiveMotion,
  receivePhysicsState,
  receiveVector,
  spawnMover,
} from "@dreamscope/motion";
import type { Meaning, Movement, Pose } from "../wire/message";
import type { Passage } from "../wire/receiver";
import type { ClientWorld } from "./client-world";
import { routePosition } from "./heights";
import type { Known } from "./known-objects";
import type { Moment } from "./output";

type StampName = Parameters<typeof gateUpdate>[1];

/** The object, if the update passes. */
function passing(
  world: ClientWorld,
  name: StampName,
  update: { guid: Guid; instance: number; stamp: number },
): Known | undefined {
  const known = world.objects.meet(update.guid, update.instance);
  const { accepted, stamps } = gateUpdate(known?.stamps, name, update);
  if (known && stamps) known.stamps = stamps;
  return accepted ? known : undefined;
}

function staleCauseOf(
  { refusal, stamps, stored }: Draft<"position">,
  { placedBy }: Known,
  passage: Passage,
  now: Moment,
): Draft<"position">["staleCause"] {
  if (refusal !== "position" && refusal !== "teleport") return undefined;
  if (placedBy?.cause === "create") return "create";
  if (placedBy?.moment.record === now.record && placedBy.moment.file === now.file) return "same-datagram";
  if (passage !== "in-turn") return passage;
  return refusal === "position" && stamps?.position === stored?.position ? "repeated" : undefined;
}

/** A remote enters the world by being placed. No packet places the local player, so it starts where it is. */
function enter({ out, bodies }: ClientWorld, guid: Guid, { place, rotation }: Pose): [Mover, Draft[]] {
  const { physicsState } = out.runtime.entity(guid) ?? {};
  const spec = { guid, place, rotation, physicsState, isLocal: guid === out.player };
  if (!spec.isLocal) return [bodies.add(createMover({ ...spec, inWorld: false }, out.now.time)), []];
  const { mover, drafts } = spawnMover(spec, out.now.time);
  return [bodies.add(mover), drafts];
}

/** The client had a body for it before the capture began, and nothing says where: this packet has no known arm. */
function join({ out, settings, bodies }: ClientWorld, known: Known, { place, rotation }: Pose): void {
  const { guid, motion } = known;
  const { time } = out.now;
  const { physicsState } = out.runtime.entity(guid) ?? {};
  const spawned = spawnMover({ guid, place, rotation, physicsState }, time, settings);
  spawned.mover.server = { place, time };
  if (motion) receiveMotion(spawned.mover, motion, time);
  bodies.enter(spawned);
}

export function updatePosition(
  world: ClientWorld,
  { guid, pack }: Meaning<"position">,
  passage: Passage,
): void {
  const { out, settings, objects, bodies, forgetting } = world;
  const { place, rotation, grounded, velocity } = pack;
  const known = objects.meet(guid, pack.stamps.instance);
  const isLocal = guid === out.player;
  const packet = { guid, place, rotation, grounded, velocity, stamps: pack.stamps };
  const { accepted, stamps, position } = gatePosition(known?.stamps, packet, isLocal, settings.rules);
  if (known && stamps) known.stamps = stamps;
  out.recorded(
    accepted || !known
      ? position
      : { ...position, staleCause: staleCauseOf(position, known, passage, out.now) },
  );
  if (!accepted || !known) return;

  const isFirstSight = known.presence === "assumed" && !known.placedBy && !isLocal;
  const hasNoBody = known.presence === "absent" || (!isLocal && forgetting.dropsBodyAt(place));
  known.pose = pack;
  known.placedBy = { moment: out.now, cause: "update" };
  if (hasNoBody || isFirstSight) {
    out.runtime.session().reposition(guid, pack);
    if (!hasNoBody) join(world, known, pack);
  } else {
    const awake = bodies.wake(guid);
    const [mover, entry] = awake ? [awake, undefined] : enter(world, guid, pack);
    const drafts = routePosition(world, mover, position);
    out.runtime.session().reposition(guid, { place, rotation, cell: mover.cell || undefined });
    bodies.publish(mover, mover.cell, entry ? [...entry, ...drafts] : drafts);
    if (isLocal) forgetting.playerMoved(mover.place);
  }
  if (!isLocal) forgetting.placed(known);
}

export function updateMovement(
  { out, objects, bodies, combat }: ClientWorld,
  guid: Guid,
  movement: Movement,
): void {
  const known = objects.meet(guid, movement.stamps.instance);
  const { accepted, stamps } = gateMovement(known?.stamps, movement.stamps);
  if (known && stamps) known.stamps = stamps;
  if (!accepted || !known) return;
  const motion: Draft<"motion"> = { type: "motion", guid, ...movement.motion };
  const mover = bodies.wake(guid);
  out.recorded(motion);
  out.runtime.session().update(guid, "movement");
  if (mover) receiveMotion(mover, motion, out.now.time);
  known.motion = mover ? undefined : motion;
  if (motion.forwardCommand === MotionCommand.Dead) combat.died(guid);
}

export function updateVector(world: ClientWorld, update: Meaning<"vector">): void {
  if (!passing(world, "vector", update)) return;
  const { out, bodies } = world;
  const { guid, velocity, spin } = update;
  const vector: Draft<"vector"> = { type: "vector", guid, velocity, spin };
  const mover = bodies.wake(guid);
  out.recorded(vector);
  out.runtime.session().update(guid, "vector");
  // For the local player this only echoes a jump that is already under way.
  if (mover && !mover.isLocal) receiveVector(mover, vector, out.now.time);
}

export function updateState(world: ClientWorld, update: Meaning<"state">): void {
  if (!passing(world, "state", update)) return;
  const { out, bodies } = world;
  const { guid, state } = update;
  const mover = bodies.wake(guid);
  out.recorded({ type: "physics", guid, state });
  out.runtime.session().setState(guid, state);
  if (mover) bodies.publish(mover, mover.cell, receivePhysicsState(mover, state));
}

export function updateAppearance(world: ClientWorld, update: Meaning<"appearance">): void {
  if (passing(world, "appearance", update)) world.out.runtime.session().update(update.guid, "appearance");
}

function leaveWorld({ out, bodies, forgetting }: ClientWorld, known: Known): void {
  const wasInWorld = known.pose !== undefined;
  known.pose = undefined;
  known.placedBy = { moment: out.now, cause: "update" };
  bodies.remove(known.guid);
  if (wasInWorld) forgetting.placed(known);
}

export function pickUp(world: ClientWorld, { guid, instance, position }: Meaning<"pickup">): void {
  const known = passing(world, "position", { guid, instance, stamp: position });
  if (!known) return;
  leaveWorld(world, known);
  world.out.runtime.session().withdraw(guid, "pickup");
}

/** The message lacks the child's incarnation, so it cannot make a placeholder of a child that is unknown. */
export function attach(
  world: ClientWorld,
  { guid, parent, parentInstance, position }: Meaning<"parent">,
): void {
  const instance = world.objects.get(guid)?.stamps.instance;
  const toLivingParent = (world.objects.get(parent)?.stamps.instance ?? parentInstance) === parentInstance;
  if (instance === undefined || !parent || !toLivingParent) return;
  const known = passing(world, "position", { guid, instance, stamp: position });
  if (!known) return;
  leaveWorld(world, known);
  world.out.runtime.session().setParent(guid, parent);
  world.forgetting.held(guid, parent);
}

export function deleteObject(world: ClientWorld, { guid, instance }: Meaning<"delete">): void {
  const { out, objects, bodies, inventory, forgetting } = world;
  const known = objects.get(guid);
  if (known && !gateDelete(known.stamps, instance, guid === out.player)) {
    out.recorded({ type: "lifetime", guid, edge: "delete-ignored", incarnation: instance });
    return;
  }
  const isHeld = objects.absenceOf(guid, true) !== undefined;
  if (isHeld) out.recorded({ type: "lifetime", guid, edge: "delete-held", incarnation: instance });
  forgetting.deleted(guid);
  objects.end(guid, "deleted", instance, isHeld);
  bodies.remove(guid);
  out.runtime.session().delete(guid);
  inventory.delete(guid);
}

/** The local player's own report, which is what moves its body. */
export function followPlayer(world: ClientWorld, { command: said, stamps }: Meaning<"command">): void {
  const { out, objects, bodies, forgetting } = world;
  const guid = out.player;
  const known = guid && objects.meet(guid, stamps.instance);
  if (!guid || !known) return;
  // A jump's velocity is sent in the body's own frame.
  const velocity = said.velocity && vec32(rotate(said.rotation, said.velocity));
  const command: Draft<"command"> = { type: "command", guid, ...said, velocity };
  out.recorded(command);
  const { teleport = stamps.teleport } = known.stamps;
  const predatesTeleport = isNewerStamp(teleport, stamps.teleport);
  if (predatesTeleport || !isValidPose(said.place, said.rotation)) return;
  const mover =
    bodies.wake(guid) ??
    bodies.add(createMover({ guid, ...said, isLocal: true, inWorld: false }, out.now.time));
  bodies.publish(mover, mover.cell, receiveCommand(mover, command, out.now.time));
  known.pose = said;
  forgetting.playerMoved(said.place);
}
