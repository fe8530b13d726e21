import { createHash } from "node:crypto";
import {
  applyEvent,
  createWorld,
  eventToLine,
  keyframeEvents,
  type World,
  type WorldEvent,
} from "@dreamscope/core";

/** About how many frames of an input are sought. */
export const SEEKS = 60;

export interface TrueState {
  readonly frame: number;
  readonly digest: string;
}

/** Equal for two worlds only if every value is, to the bit. */
export const digestOf = (world: World): string =>
  createHash("sha256").update(keyframeEvents(world).map(eventToLine).join("\n")).digest("hex");

const isPicked = (frame: number, share: number): boolean =>
  createHash("sha256").update(String(frame)).digest().readUInt32LE() < share * 2 ** 32;

/** Passes the events on, and notes the world after a random share of the frames, with no recording involved. */
export function* notingStates(
  events: Iterable<WorldEvent>,
  share: number,
  states: TrueState[],
): Iterable<WorldEvent> {
  const world = createWorld();
  let frame = 0;
  for (const event of events) {
    for (; frame < event.frame; frame++)
      if (isPicked(frame, share)) states.push({ frame, digest: digestOf(world) });
    applyEvent(world, event);
    yield event;
  }
}
