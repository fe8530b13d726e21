// Messages about an object that exists. Each passes the timestamp gate first, and one that is refused
// changes nothing; only a refused position leaves an event behind.
import { type Draft, type Guid, isNewerStamp, rotate, vec32 } from "@dreamscope/core";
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
  receivePosition,
  receiveVector,
  spawnMover,
} from "@dreamscope/motion";
import type { Meaning, Movement, Pose } from "../wire/message";
import type { Scene } from "./scene";

type StampName = Parameters<typeof gateUpdate>[1];

function passes(
  scene: Scene,
  name: StampName,
  update: { guid: Guid; instance: number; stamp: number },
): boolean {
  const known = scene.roster.meet(update.guid, update.instance);
  const { accepted, stamps } = gateUpdate(known?.stamps, name, update);
  if (known && stamps) known.stamps = stamps;
  return accepted;
}

/** A remote enters the world by being placed. No packet places the local player, so it starts where it is. */
function enter({ stage, bodies }: Scene, guid: Guid, { place, rotation }: Pose): [Mover, Draft[]] {
  const { physicsState } = stage.runtime.entity(guid) ?? {};
  const spec = { guid, place, rotation, physicsState, isLocal: guid === stage.player };
  if (!spec.isLocal) return [bodies.add(createMover({ ...spec, inWorld: false }, stage.now.time)), []];
  const { mover, drafts } = spawnMover(spec, stage.now.time);
  return [bodies.add(mover), drafts];
}

export function updatePosition(scene: Scene, { guid, pack }: Meaning<"position">): void {
  const { stage, roster, bodies } = scene;
  const known = roster.meet(guid, pack.stamps.instance);
  const { accepted, stamps, position } = gatePosition(
    known?.stamps,
    { guid, ...pack },
    guid === stage.player,
  );
  if (known && stamps) known.stamps = stamps;
  stage.recorded(position);
  if (!accepted) return;
  const awake = bodies.wake(guid);
  const [mover, entry] = awake ? [awake, []] : enter(scene, guid, pack);
  const drafts = receivePosition(mover, position, bodies.around());
  const cell = mover.cell || undefined;
  stage.runtime.session().reposition(guid, { place: pack.place, rotation: pack.rotation, cell });
  bodies.publish(mover, mover.cell, [...entry, ...drafts]);
}

export function updateMovement({ stage, roster, bodies }: Scene, guid: Guid, movement: Movement): void {
  const known = roster.meet(guid, movement.stamps.instance);
  const { accepted, stamps } = gateMovement(known?.stamps, movement.stamps);
  if (known && stamps) known.stamps = stamps;
  if (!accepted) return;
  const motion: Draft<"motion"> = { type: "motion", guid, ...movement.motion };
  const mover = bodies.wake(guid);
  stage.recorded(motion);
  stage.runtime.session().update(guid, "movement");
  if (mover) receiveMotion(mover, motion, stage.now.time);
}

export function updateVector(scene: Scene, update: Meaning<"vector">): void {
  if (!passes(scene, "vector", update)) return;
  const { stage, bodies } = scene;
  const { guid, velocity, spin } = update;
  const vector: Draft<"vector"> = { type: "vector", guid, velocity, spin };
  const mover = bodies.wake(guid);
  stage.recorded(vector);
  stage.runtime.session().update(guid, "vector");
  // For the local player this only echoes a jump that is already under way.
  if (mover && !mover.isLocal) receiveVector(mover, vector, stage.now.time);
}

export function updateState(scene: Scene, update: Meaning<"state">): void {
  if (!passes(scene, "state", update)) return;
  const { stage, bodies } = scene;
  const { guid, state } = update;
  const mover = bodies.wake(guid);
  stage.recorded({ type: "physics", guid, state });
  stage.runtime.session().setState(guid, state);
  if (mover) bodies.publish(mover, mover.cell, receivePhysicsState(mover, state));
}

export function updateAppearance(scene: Scene, update: Meaning<"appearance">): void {
  if (passes(scene, "appearance", update)) scene.stage.runtime.session().update(update.guid, "appearance");
}

export function pickUp(scene: Scene, { guid, instance, position }: Meaning<"pickup">): void {
  if (!passes(scene, "position", { guid, instance, stamp: position })) return;
  scene.bodies.remove(guid);
  scene.stage.runtime.session().withdraw(guid, "pickup");
}

/** The message lacks the child's incarnation, so it cannot make a placeholder of a child that is unknown. */
export function attach(scene: Scene, { guid, parent, parentInstance, position }: Meaning<"parent">): void {
  const instance = scene.roster.get(guid)?.stamps.instance;
  const toLivingParent = (scene.roster.get(parent)?.stamps.instance ?? parentInstance) === parentInstance;
  if (instance === undefined || !parent || !toLivingParent) return;
  if (!passes(scene, "position", { guid, instance, stamp: position })) return;
  scene.bodies.remove(guid);
  scene.stage.runtime.session().setParent(guid, parent);
}

export function deleteObject(
  { stage, roster, bodies, inventory }: Scene,
  { guid, instance }: Meaning<"delete">,
): void {
  const known = roster.get(guid);
  if (known && !gateDelete(known.stamps, instance, guid === stage.player)) return;
  roster.retire(guid, instance);
  bodies.remove(guid);
  stage.runtime.session().delete(guid);
  inventory.delete(guid);
}

/** The local player's own report, which is what moves its body. */
export function followPlayer(scene: Scene, { command: said, stamps }: Meaning<"command">): void {
  const { stage, roster, bodies } = scene;
  const guid = stage.player;
  const known = guid && roster.meet(guid, stamps.instance);
  if (!guid || !known) return;
  // A jump's velocity is sent in the body's own frame.
  const velocity = said.velocity && vec32(rotate(said.rotation, said.velocity));
  const command: Draft<"command"> = { type: "command", guid, ...said, velocity };
  stage.recorded(command);
  const { teleport = stamps.teleport } = known.stamps;
  const predatesTeleport = isNewerStamp(teleport, stamps.teleport);
  if (predatesTeleport || !isValidPose(said.place, said.rotation)) return;
  const mover =
    bodies.wake(guid) ??
    bodies.add(createMover({ guid, ...said, isLocal: true, inWorld: false }, stage.now.time));
  bodies.publish(mover, mover.cell, receiveCommand(mover, command, stage.now.time));
}
