import {
  type Draft,
  FRAMES_PER_SECOND,
  type Guid,
  type Manifest,
  type Place,
  placeIn,
  toCellId,
  toFrame,
  toGuid,
  type WorldEvent,
} from "@dreamscope/core";
import { openRecording, type Recording, writeRecording } from "@dreamscope/recording";
import { at } from "./check-events";

export const RUNNER = toGuid(0x5000000a);
export const DRUDGE = toGuid(0x80000412);
const FIELD = toCellId(0xa9b40001);

export const spot = (x: number, y = 5, z = 94): Place => placeIn(FIELD, { x, y, z });

export const bodyAt = (guid: Guid, place: Place): Draft<"body"> => ({
  type: "body",
  guid,
  place,
  cause: "tick",
});

export function entityDelta(
  guid: Guid,
  sequence: number,
  more: Partial<Draft<"entity">> = {},
): Draft<"entity"> {
  const ids = { generation: 1, sequence, guid, localId: guid & 0xfff, incarnation: 1, cell: FIELD };
  return { type: "entity", edge: "Updated", ...ids, ...more };
}

function manifestFor(events: readonly WorldEvent[], more: Partial<Manifest> = {}): Manifest {
  const frames = (events.at(-1)?.frame ?? -1) + 1;
  const clock = { frameRate: FRAMES_PER_SECOND, frames, durationSeconds: frames / FRAMES_PER_SECOND };
  return { title: "run", ...clock, sources: [], options: {}, assumptions: [], warnings: [], ...more };
}

export async function recordingOf(
  events: Iterable<WorldEvent>,
  more: Partial<Manifest> = {},
): Promise<Recording> {
  const all = [...events];
  return openRecording(await writeRecording(all, manifestFor(all, more)));
}

/** One body that walks east, with a delta every fifth frame. `aside` gives its y at each frame. */
export function walk({
  guid = RUNNER,
  frames = 300,
  aside = (_frame: number): number => 5,
} = {}): WorldEvent[] {
  return Array.from({ length: frames }, (_, frame) => [
    ...(frame % 5 === 0
      ? at(frame, entityDelta(guid, frame / 5 + 1, { edge: frame ? "Updated" : "Registered" }))
      : []),
    ...at(frame, bodyAt(guid, spot(1 + frame * 0.07, aside(frame)))),
  ]).flat();
}

/** The same events that many frames later. A negative shift cuts off the start. */
export function shifted(events: readonly WorldEvent[], by: number): WorldEvent[] {
  return events
    .filter((event) => event.frame + by >= 0)
    .map((event) => ({
      ...event,
      frame: toFrame(event.frame + by),
      time: (event.frame + by) / FRAMES_PER_SECOND,
    }));
}

export const merged = (...runs: WorldEvent[][]): WorldEvent[] =>
  runs.flat().sort((a, b) => a.frame - b.frame);
