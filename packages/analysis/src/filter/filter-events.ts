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
import type { Recording } from "@dreamscope/recording";
import type { Filter } from "./filter";

type Source = Pick<Recording, "frames" | "read" | "worldAt">;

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

/** The matching events, in order. A batch may be empty, so that a long search can be given up. */
export async function* filterEvents(
  recording: Source,
  filter: Filter,
  range: Partial<FrameRange> = {},
): AsyncIterable<readonly WorldEvent[]> {
  const frames = narrowed(recording, filter, range);
  if (!frames) return;
  if (filter.needsWorld) {
    const world = await recording.worldAt(toFrame(frames.from), 0);
    for await (const batch of recording.read(frames)) {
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
  const world = await recording.worldAt(toFrame(frames.from), 0);
  let waiting: { delta: Delta; matched?: boolean }[] = [];
  const settle = (into: Delta[]): Delta[] => {
    for (const { delta, matched } of waiting)
      if (matched ?? filter.matchesDelta(delta, world)) into.push(delta);
    waiting = [];
    return into;
  };
  for await (const batch of recording.read(frames)) {
    const matches: Delta[] = [];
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
