// A link counts the events of its frame, and another version of an importer may put more or fewer there. The
// count then says only roughly where the moment was, and the pins that were taken at it say exactly.
import type { Frame } from "@dreamscope/core";
import { checkPin, type Link, type Pin, type PinSource } from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";

interface Position {
  readonly frame: Frame;
  readonly event?: number;
}

const keyOf = ({ frame, event }: Position): string => `${frame}/${event}`;

async function allHold(source: PinSource, pins: readonly Pin[], event: number): Promise<boolean> {
  for (const pin of pins)
    if ((await checkPin(source, { ...pin, event }, true)).status !== "holds") return false;
  return true;
}

/** Moves each position within a frame to the nearest one in that frame at which all its pins hold, if any. */
export async function relocateEvents(link: Link, source: PinSource, recording: Recording): Promise<Link> {
  const relocated = new Map<string, number | undefined>();
  for (const position of link.pins) {
    const { frame, event } = position;
    const key = keyOf(position);
    if (event === undefined || frame >= recording.frames || relocated.has(key)) continue;
    relocated.set(key, event);
    const pins = link.pins.filter((pin) => keyOf(pin) === key);
    const counts = Array.from({ length: (await recording.eventsAt(frame)).length + 1 }, (_, count) => count);
    for (const count of counts.sort((a, b) => Math.abs(a - event) - Math.abs(b - event))) {
      if (!(await allHold(source, pins, count))) continue;
      relocated.set(key, count);
      break;
    }
  }
  const move = <At extends Position>(at: At): At => ({ ...at, event: relocated.get(keyOf(at)) ?? at.event });
  return { ...link, view: move(link.view), pins: link.pins.map(move) };
}
