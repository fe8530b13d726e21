import {
  applyEvent,
  createWorld,
  type Delta,
  type FrameRange,
  isDelta,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { crossGap, type Recording, unlessGap } from "@dreamscope/recording";
import type { Filter } from "./filter";

type Source = Pick<Recording, "frames" | "gaps" | "read" | "worldAt">;

function narrowed(recording: Source, filter: Filter, range: Partial<FrameRange>): FrameRange | undefined {
  const from = Math.max(range.from ?? 0, filter.range?.from ?? 0);
  const last = recording.frames - 1;
  const to = Math.min(last, range.to ?? last, filter.range?.to ?? last);
  return from <= to ? { from, to } : undefined;
}

/** What has just left the world is matched by the name and state that it had. */
const isLeaving = (event: WorldEvent): boolean =>
  isDelta(event) && (event.edge === "Deleted" || event.edge === "Removed");

function applyAndMatch(filter: Filter, event: WorldEvent, world: World): boolean {
  const before = isLeaving(event) ? filter.matchesEvent(event, world) : undefined;
  applyEvent(world, event);
  return before ?? filter.matchesEvent(event, world);
}

/** Each batch with the world before it, which the caller plays on. Within a gap, nothing from before it is known. */
export async function* withWorlds(
  recording: Source,
  frames: FrameRange,
): AsyncIterable<[readonly WorldEvent[], World]> {
  let world = (await recording.worldAt(toFrame(frames.from), 0).catch(unlessGap)) ?? createWorld();
  let reached = frames.from - 1;
  for await (const batch of recording.read(frames)) {
    const frame = batch[0]?.frame ?? reached;
    const gap = recording.gaps.findLast(({ from, to }) => from <= frame && to >= reached);
    if (gap) world = gap.to < frame ? (await crossGap(recording, gap)).world : createWorld();
    yield [batch, world];
    reached = batch.at(-1)?.frame ?? reached;
  }
}

/** The matching events, in order. A batch may be empty, so that a long search can be given up. */
export async function* filterEvents(
  recording: Source,
  filter: Filter,
  range: Partial<FrameRange> = {},
): AsyncIterable<readonly WorldEvent[]> {
  const frames = narrowed(recording, filter, range);
  if (!frames) return;
  if (filter.needsWorld) {
    for await (const [batch, world] of withWorlds(recording, frames)) {
      yield batch.filter((event) => applyAndMatch(filter, event, world));
    }
    return;
  }
  const unread = createWorld();
  for await (const batch of recording.read(frames, filter.types)) {
    yield batch.filter((event) => filter.matchesEvent(event, unread));
  }
}

/** The matching deltas. A packet's deltas come before its route, so each waits for the end of its frame. */
export async function* filterDeltas(
  recording: Source,
  filter: Filter,
  range: Partial<FrameRange> = {},
): AsyncIterable<readonly Delta[]> {
  const frames = narrowed(recording, filter, range);
  if (!frames) return;
  let world = createWorld();
  let waiting: { delta: Delta; matched?: boolean }[] = [];
  const settle = (into: Delta[]): Delta[] => {
    for (const { delta, matched } of waiting)
      if (matched ?? filter.matchesDelta(delta, world)) into.push(delta);
    waiting = [];
    return into;
  };
  for await (const [batch, before] of withWorlds(recording, frames)) {
    const matches: Delta[] = before === world ? [] : settle([]);
    world = before;
    for (const event of batch) {
      if (waiting[0] && waiting[0].delta.frame !== event.frame) settle(matches);
      if (isDelta(event)) {
        waiting.push({
          delta: event,
          matched: isLeaving(event) ? filter.matchesDelta(event, world) : undefined,
        });
      }
      applyEvent(world, event);
    }
    yield matches;
  }
  yield settle([]);
}
