import {
  createWorld,
  type Entity,
  type EventOf,
  type Frame,
  type FrameRange,
  type Guid,
  isDelta,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { packForTransfer, type Recording, type Transfer, unlessGap } from "@dreamscope/recording";
import { transfer } from "comlink";
import { createIndexer, isApplied } from "../indexed-events";
import type { Position } from "../position";
import type { Run } from "../runs";
import { withPriority } from "../scheduling";
import { diffWorlds, type WorldPatch } from "../world-patch";

interface PlayedDeltas {
  readonly packed: Transfer;
  /** Each delta's place among the events of its frame. */
  readonly indexes: Uint32Array;
  /** The client restarted on the way, which empties the world with no delta. */
  readonly restarted: boolean;
}

export interface MomentUpdate {
  readonly patch: WorldPatch;
  readonly time: number | null;
  /** How many events the frame has, and the one applied last. */
  readonly eventCount: number;
  readonly lastEvent?: WorldEvent;
  /** The deltas played through, when the playhead moved forward from `since`. */
  readonly deltas?: PlayedDeltas;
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

/** The deltas after `since`, up to `until`. */
async function deltasBetween(
  recording: Recording,
  since: Position,
  until: Position,
): Promise<Omit<PlayedDeltas, "packed"> & { readonly events: WorldEvent[] }> {
  const deltas: WorldEvent[] = [];
  const indexes: number[] = [];
  let restarted = false;
  const indexOf = createIndexer();
  function take(events: readonly WorldEvent[]): void {
    for (const event of events) {
      const index = indexOf(event);
      const isRestart = event.type === "marker" && event.kind === "restart";
      if (!isRestart && !isDelta(event)) continue;
      if (isApplied({ event, index }, since) || !isApplied({ event, index }, until)) continue;
      restarted ||= isRestart;
      if (isRestart) continue;
      deltas.push(event);
      indexes.push(index);
    }
  }
  if (since.frame < until.frame) take(await recording.eventsAt(since.frame));
  if (until.frame - since.frame > 1)
    for await (const batch of recording.read({ from: since.frame + 1, to: until.frame - 1 })) take(batch);
  take(await recording.eventsAt(until.frame));
  return { events: deltas, indexes: Uint32Array.from(indexes), restarted };
}

/** The inspector will ask for the frame before. Keeping it now costs a copy; reading it later, a second seek. */
async function worldBeforeJump(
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
  const passed = since
    ? undefined
    : await worldBeforeJump(recording, mirrored.get(handle)?.[0], position.frame);
  const known = await recording.worldAt(position.frame, position.event).catch(unlessGap);
  const world = known ?? createWorld();
  const events = await recording.eventsAt(position.frame);
  const time = await recording.timeAt(position.frame);
  const between = since && (await deltasBetween(recording, since, position));
  const crossedGap =
    since && recording.gaps.some(({ from, to }) => to >= since.frame && from <= position.frame);
  const deltas = crossedGap ? undefined : between;
  const [before] = mirrored.get(handle) ?? [];
  if (!before) signal.addEventListener("abort", () => mirrored.delete(handle));
  const mirror = { world, frame: position.event === undefined ? position.frame : undefined };
  if (!signal.aborted) mirrored.set(handle, [mirror, passed ?? before]);
  const update = {
    patch: diffWorlds(
      before?.world ?? createWorld(),
      world,
      Math.min(before?.frame ?? 0, position.frame),
      deltas?.events,
    ),
    time,
    eventCount: events.length,
    lastEvent: events[Math.min(position.event ?? Infinity, events.length) - 1],
    deltas: deltas && {
      packed: packForTransfer(deltas.events),
      indexes: deltas.indexes,
      restarted: deltas.restarted,
    },
    gap: known ? undefined : recording.gaps.find(({ to }) => to >= position.frame),
    gapCount: recording.gaps.length,
  };
  return transfer(update, [update.patch.packed.words.buffer]);
}

/** The world at the position, as a patch on the one that this last gave for the run, or on an empty one. */
export function moment(run: Run, position: Position, since?: Position, whole = false): Promise<MomentUpdate> {
  if (whole) mirrored.delete(run.handle);
  return withPriority(arrive(run, position, since), since === undefined);
}

async function entityAt({ recording, handle }: Run, frame: Frame, guid: Guid): Promise<Entity | null> {
  // After a step forward, the frame before is still held, and a seek back to it would cost more than the step did.
  const held = mirrored.get(handle)?.find((mirror) => mirror?.frame === frame)?.world;
  return (held ?? (await recording.worldAt(frame).catch(unlessGap)))?.entities.get(guid) ?? null;
}

/** Why the entity left the world in this frame, if a delta says. */
async function deletionCause(
  { recording }: Run,
  frame: Frame,
  guid: Guid,
): Promise<NonNullable<EventOf<"entity">["cause"]> | null> {
  const deltas = (await recording.eventsAt(frame)).filter((event) => event.type === "entity");
  return deltas.findLast((delta) => delta.guid === guid && delta.edge === "Deleted")?.cause ?? null;
}

export const services = { moment, entityAt, deletionCause };
type OwnServices = typeof services;

declare module "../protocol" {
  interface Services extends OwnServices {}
}
