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
import { snapOf } from "./snap";

export interface TrailPoint {
  readonly frame: number;
  /** Absent where the entity's life ended, so that nothing earlier is its own. */
  readonly place?: Place;
  /** The server's word, for an entity that has no body. */
  readonly fromServer?: boolean;
  /** It did not travel here. */
  readonly snapped?: boolean;
}

/** What the scene shows of the past. Each list is in order. */
export interface History {
  readonly trails: Map<Guid, TrailPoint[]>;
  readonly snaps: EventOf<"route">[];
  /** Changes that took waypoints away unreached. */
  readonly losses: EventOf<"queue">[];
}

const MOST_SNAPS = 400;

function trailPointOf(event: WorldEvent): TrailPoint | undefined {
  const { frame } = event;
  switch (event.type) {
    case "body":
      return { frame, place: event.place, snapped: event.cause !== "tick" && event.cause !== "command" };
    case "position":
      return event.gate === "Rejected"
        ? undefined
        : { frame, place: event.place, fromServer: true, snapped: event.teleportAdvanced };
    case "entity":
      if (event.edge === "Deleted" || event.edge === "Withdrawn") return { frame };
      return event.place && event.provenance !== "modelled"
        ? { frame, place: event.place, fromServer: true }
        : undefined;
    default:
      return undefined;
  }
}

/** Snaps are everyone's; trails and losses are only those of `guids`. */
async function history({ recording }: Run, range: FrameRange, guids: readonly Guid[]): Promise<History> {
  const found: History = { trails: new Map(guids.map((guid) => [guid, []])), snaps: [], losses: [] };
  for await (const batch of recording.read(range, [
    "body",
    "position",
    "entity",
    "route",
    "queue",
    "marker",
  ])) {
    for (const event of batch) {
      if (isRestart(event)) for (const each of found.trails.values()) each.push({ frame: event.frame });
      const guid = guidOf(event);
      const trail = guid && found.trails.get(guid);
      if (event.type === "route" && snapOf(event) && (trail || found.snaps.length < MOST_SNAPS))
        found.snaps.push(event);
      if (!trail) continue;
      if (
        event.type === "queue" &&
        event.change !== "reached" &&
        (event.pruned?.length || event.dropped?.length)
      )
        found.losses.push(event);
      const point = trailPointOf(event);
      if (point) trail.push(point);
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
