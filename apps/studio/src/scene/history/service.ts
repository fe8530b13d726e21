import {
  type EventOf,
  type FrameRange,
  type Guid,
  guidOf,
  isRestart,
  type Place,
  type WorldEvent,
} from "@dreamscope/core";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import { leapOf } from "./leap";

export interface Footprint {
  readonly frame: number;
  /** Absent where the entity's life ended, so that nothing earlier is its own. */
  readonly place?: Place;
  /** The server's word, for an entity that has no body. */
  readonly fromServer?: boolean;
  /** It did not travel here. */
  readonly leapt?: boolean;
}

/** What the scene shows of the past. Each list is in order. */
export interface History {
  readonly footprints: Map<Guid, Footprint[]>;
  readonly leaps: EventOf<"route">[];
  /** Changes that took waypoints away unreached. */
  readonly losses: EventOf<"queue">[];
}

const MOST_LEAPS = 400;

function footprintOf(event: WorldEvent): Footprint | undefined {
  const { frame } = event;
  switch (event.type) {
    case "body":
      return { frame, place: event.place, leapt: event.cause !== "tick" && event.cause !== "command" };
    case "position":
      return event.gate === "Rejected"
        ? undefined
        : { frame, place: event.place, fromServer: true, leapt: event.teleportAdvanced };
    case "entity":
      if (event.edge === "Deleted" || event.edge === "Withdrawn") return { frame };
      return event.place && event.provenance !== "modelled"
        ? { frame, place: event.place, fromServer: true }
        : undefined;
    default:
      return undefined;
  }
}

/** Leaps are everyone's; footprints and losses are only those of `guids`. */
async function history({ recording }: Run, range: FrameRange, guids: readonly Guid[]): Promise<History> {
  const found: History = { footprints: new Map(guids.map((guid) => [guid, []])), leaps: [], losses: [] };
  for await (const batch of recording.read(range, [
    "body",
    "position",
    "entity",
    "route",
    "queue",
    "marker",
  ])) {
    for (const event of batch) {
      if (isRestart(event)) for (const each of found.footprints.values()) each.push({ frame: event.frame });
      const guid = guidOf(event);
      const footprints = guid && found.footprints.get(guid);
      if (event.type === "route" && leapOf(event) && (footprints || found.leaps.length < MOST_LEAPS))
        found.leaps.push(event);
      if (!footprints) continue;
      if (
        event.type === "queue" &&
        event.change !== "reached" &&
        (event.pruned?.length || event.dropped?.length)
      )
        found.losses.push(event);
      const footprint = footprintOf(event);
      if (footprint) footprints.push(footprint);
    }
    await yieldToEventLoop();
  }
  return found;
}

export const services = { history };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
