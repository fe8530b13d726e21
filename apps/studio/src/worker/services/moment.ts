import {
  createWorld,
  type Entity,
  type Frame,
  type FrameRange,
  type Guid,
  isDelta,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { packForTransfer, type Recording, unlessGap } from "@dreamscope/recording";
import type { Position } from "../position";
import type { Run } from "../runs";
import { withPriority } from "../scheduling";
import { diffWorlds, type WorldPatch } from "../world-patch";

export interface MomentUpdate {
  readonly patch: WorldPatch;
  readonly time: number | null;
  /** How many events the frame has, and the one applied last. */
  readonly eventCount: number;
  readonly lastEvent?: WorldEvent;
  /** The deltas played through, packed, when the playhead moved forward from `since`. */
  readonly deltas?: Uint8Array;
  /** The damaged stretch that the frame lies in. The world is then empty, as nothing is known of it. */
  readonly gap?: FrameRange;
  readonly gapCount: number;
}

interface Mirror {
  readonly world: World;
  /** Absent in the middle of a frame. */
  readonly frame?: Frame;
}

/** For each run, what the page holds, and a world that was passed on the way there. */
const mirrored = new Map<number, readonly [Mirror, Mirror?]>();

async function deltasBetween(recording: Recording, since: Position, until: Position): Promise<WorldEvent[]> {
  const eventsOf = async (frame: Frame, from?: number, to?: number) =>
    (await recording.eventsAt(frame)).slice(from, to).filter(isDelta);
  if (since.frame === until.frame) return eventsOf(since.frame, since.event ?? Infinity, until.event);
  const parts: (readonly WorldEvent[])[] = [
    since.event === undefined ? [] : await eventsOf(since.frame, since.event),
  ];
  if (until.frame - since.frame > 1) {
    const between = { from: since.frame + 1, to: until.frame - 1 };
    for await (const batch of recording.read(between, ["entity", "inventory"]))
      parts.push(batch.filter(isDelta));
  }
  parts.push(await eventsOf(until.frame, 0, until.event));
  return parts.flat();
}

/** The inspector will ask for the frame before. On the way that costs a copy; afterwards, a second seek. */
async function passedOnJump(
  recording: Recording,
  from: Mirror | undefined,
  to: Frame,
): Promise<Mirror | undefined> {
  if (to === 0 || from?.frame === undefined || Math.abs(to - from.frame) <= 1) return undefined;
  const frame = toFrame(to - 1);
  const world = await recording.worldAt(frame).catch(unlessGap);
  return world && { world, frame };
}

async function arrive(
  { recording, handle, signal }: Run,
  position: Position,
  since?: Position,
): Promise<MomentUpdate> {
  const passed = since ? undefined : await passedOnJump(recording, mirrored.get(handle)?.[0], position.frame);
  const known = await recording.worldAt(position.frame, position.event).catch(unlessGap);
  const world = known ?? createWorld();
  const events = await recording.eventsAt(position.frame);
  const time = await recording.timeAt(position.frame);
  const deltas = since && (await deltasBetween(recording, since, position));
  const crossedGap =
    since && recording.gaps.some(({ from, to }) => to >= since.frame && from <= position.frame);
  const [before] = mirrored.get(handle) ?? [];
  if (!before) signal.addEventListener("abort", () => mirrored.delete(handle));
  const mirror = { world, frame: position.event === undefined ? position.frame : undefined };
  if (!signal.aborted) mirrored.set(handle, [mirror, passed ?? before]);
  return {
    patch: diffWorlds(before?.world ?? createWorld(), world),
    time,
    eventCount: events.length,
    lastEvent: events[Math.min(position.event ?? Infinity, events.length) - 1],
    deltas: deltas && !crossedGap ? packForTransfer(deltas) : undefined,
    gap: known ? undefined : recording.gaps.find(({ to }) => to >= position.frame),
    gapCount: recording.gaps.length,
  };
}

/** The world at the cursor, as a patch on the one that this last gave for the run. */
export const moment = (run: Run, position: Position, since?: Position): Promise<MomentUpdate> =>
  withPriority(arrive(run, position, since), since === undefined);

/** One event on or back, across empty frames; null at either end. */
async function adjacentEvent(
  { recording }: Run,
  from: Position,
  direction: 1 | -1,
): Promise<Position | null> {
  const after = (frame: Frame, applied: number, count: number): Position =>
    applied < count ? { frame, event: applied } : { frame };
  const count = (await recording.eventsAt(from.frame)).length;
  const applied = Math.min(from.event ?? count, count) + direction;
  if (applied >= 1 && applied <= count) return after(from.frame, applied, count);
  const frame = await recording.neighbour(from.frame, direction);
  if (frame === null) return null;
  return direction < 0 ? { frame } : after(frame, 1, (await recording.eventsAt(frame)).length);
}

/** The nearest frame with any event or, given an entity, with a packet for it. */
const neighbour = ({ recording }: Run, frame: Frame, direction: 1 | -1, guid?: Guid): Promise<Frame | null> =>
  recording.neighbour(frame, direction, guid);

const frameAt = ({ recording }: Run, seconds: number): Promise<Frame | null> => recording.frameAt(seconds);

async function entityAt({ recording, handle }: Run, frame: Frame, guid: Guid): Promise<Entity | null> {
  // After a step on, the frame before is at hand, and a seek back to it would cost more than the step did.
  const held = mirrored.get(handle)?.find((mirror) => mirror?.frame === frame)?.world;
  return (held ?? (await recording.worldAt(frame).catch(unlessGap)))?.entities.get(guid) ?? null;
}

export const services = { moment, adjacentEvent, neighbour, frameAt, entityAt };
type OwnServices = typeof services;

declare module "../protocol" {
  interface Services extends OwnServices {}
}
