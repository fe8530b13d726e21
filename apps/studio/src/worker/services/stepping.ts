import { type Frame, type Guid, guidOf, type WorldEvent } from "@dreamscope/core";
import type { Position } from "../position";
import type { Run } from "../runs";

/** One event forward or back, across empty frames; null at either end. A frame's last event is named too. */
async function adjacentEvent(
  { recording }: Run,
  from: Position,
  direction: 1 | -1,
): Promise<Position | null> {
  const count = (await recording.eventsAt(from.frame)).length;
  const event = Math.min(from.event ?? count, count) + direction;
  if (event >= 1 && event <= count) return { frame: from.frame, event };
  const frame = await recording.neighbour(from.frame, direction);
  if (frame === null) return null;
  return { frame, event: direction > 0 ? 1 : (await recording.eventsAt(frame)).length };
}

interface Packet {
  /** The index of its first event. */
  readonly start: number;
  /** How many of the frame's events show all that it did. */
  end: number;
  hasRoute: boolean;
}

const EFFECT_TYPES: ReadonlySet<string> = new Set(["queue", "leash", "presence", "contact", "transit"]);

const isEffect = (event: WorldEvent): boolean =>
  EFFECT_TYPES.has(event.type) ||
  (event.type === "body" && event.cause !== "tick") ||
  (event.type === "entity" && event.edge === "Rebucketed");

/** The entity's packets among a frame's events. A log may have a route with no position before it. */
function packetsIn(events: readonly WorldEvent[], guid: Guid): Packet[] {
  const packets: Packet[] = [];
  for (const [index, event] of events.entries()) {
    if (guidOf(event) !== guid) continue;
    const last = packets.at(-1);
    const isRoute = event.type === "route";
    if (isRoute && last && !last.hasRoute) Object.assign(last, { end: index + 1, hasRoute: true });
    else if (isRoute || event.type === "position" || event.type === "resolve")
      packets.push({ start: index, end: index + 1, hasRoute: isRoute });
    else if (last?.end === index && isEffect(event)) last.end++;
  }
  return packets;
}

/** The entity's next or previous packet, with its effects. For its last packet in a frame, that is the frame's end. */
async function adjacentPacket(
  { recording }: Run,
  from: Position,
  direction: 1 | -1,
  guid: Guid,
): Promise<Position | null> {
  const positionOf = (frame: Frame, packets: readonly Packet[], index: number): Position =>
    index < packets.length - 1 ? { frame, event: packets[index]?.end } : { frame };
  const here = packetsIn(await recording.eventsAt(from.frame), guid);
  const wanted = here.findLastIndex(({ start }) => start < (from.event ?? Infinity)) + direction;
  if (wanted >= 0 && wanted < here.length) return positionOf(from.frame, here, wanted);
  const frame = await recording.neighbour(from.frame, direction, guid);
  if (frame === null) return null;
  return direction < 0 ? { frame } : positionOf(frame, packetsIn(await recording.eventsAt(frame), guid), 0);
}

/** The nearest frame with any event or, given an entity, with a packet for it. */
const neighbour = ({ recording }: Run, frame: Frame, direction: 1 | -1, guid?: Guid): Promise<Frame | null> =>
  recording.neighbour(frame, direction, guid);

const frameAt = ({ recording }: Run, seconds: number): Promise<Frame | null> => recording.frameAt(seconds);

export const services = { adjacentEvent, adjacentPacket, neighbour, frameAt };
type OwnServices = typeof services;

declare module "../protocol" {
  interface Services extends OwnServices {}
}
