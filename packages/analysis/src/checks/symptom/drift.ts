// A body drifts in two ways: packets come and it does not follow them, or none comes and it wanders off.
import { distanceBetween, type Entity, type EventOf, type Guid, serverEventOf } from "@dreamscope/core";
import type { Check, CheckContext, EventPosition, Watcher } from "../check";
import { movesBody } from "../moves-body";
import { unlessModelled } from "../routing/routed-packet";
import { secondsOf } from "../seconds";
import { metres } from "../wording";
import { followingBody, followsServer } from "./following-body";

/** Past the 4 m at which a healthy client snaps. */
const FAR = 5;
const LEAST_PACKETS = 3;
const LEAST_SECONDS = 1;
/** A remote that moves is reported about once a second, so this is no mere wait for the next packet. */
const LEAST_SILENT_SECONDS = 3;
/** A drift is told when it is over, with its whole length. A live session must not wait for that for ever. */
const LONGEST_UNTOLD_SECONDS = 30;

interface Stretch {
  readonly moment: EventPosition;
  readonly since: number;
  /** The time of its newest sample. */
  until: number;
  samples: number;
  nearest: number;
  farthest: number;
  reported: boolean;
}

/** The stretches of time for which bodies have been far from their server positions. */
function createStretches(here: CheckContext["here"]) {
  const open = new Map<Guid, Stretch>();
  return {
    open,
    /** The entity's stretch with one more sample, unless that ends it. */
    sample(event: EventOf<"position" | "body">, apart: number): Stretch | undefined {
      if (!(apart > FAR)) {
        if (open.size > 0) open.delete(event.guid);
        return undefined;
      }
      const stretch = open.get(event.guid) ?? {
        moment: here(),
        since: secondsOf(event),
        until: 0,
        samples: 0,
        nearest: apart,
        farthest: apart,
        reported: false,
      };
      open.set(event.guid, stretch);
      stretch.until = secondsOf(event);
      stretch.samples++;
      stretch.nearest = Math.min(stretch.nearest, apart);
      stretch.farthest = Math.max(stretch.farthest, apart);
      return stretch;
    },
  };
}

function watchPackets({ world, judged, report, here }: CheckContext): Required<Pick<Watcher, "position">> {
  const stretches = createStretches(here);
  return {
    position(packet, entity) {
      if (packet.gate === "Rejected" || packet.grounded === false) return;
      const body = followingBody(packet, world)?.place;
      const previous = body && entity?.accepted?.place;
      if (previous) judged();
      // Between slow packets a healthy body is near the last one, or has run on to near this one.
      const apart = previous
        ? Math.min(distanceBetween(body, previous), distanceBetween(body, packet.place))
        : 0;
      const stretch = stretches.sample(packet, apart);
      if (!stretch || stretch.reported) return;
      const seconds = secondsOf(packet) - stretch.since;
      if (stretch.samples < LEAST_PACKETS || seconds < LEAST_SECONDS) return;
      stretch.reported = true;
      const message = `The body should keep within ${FAR} m of its server position. It stayed at least ${metres(stretch.nearest)} away through ${stretch.samples} packets and ${seconds.toFixed(1)} s, and was then ${metres(apart)} away.`;
      report({ ...stretch.moment, guid: packet.guid, message });
    },
  };
}

function watchSilences({ world, judged, report, here }: CheckContext): Watcher {
  const stretches = createStretches(here);
  /** Bodies that were recorded tick by tick, and so still stand where they were last seen. */
  const followedClosely = new Set<Guid>();

  function reportIfLong(guid: Guid, until: number, goesOn = false): void {
    const stretch = stretches.open.get(guid);
    if (!stretch || stretch.reported || until - stretch.since < LEAST_SILENT_SECONDS) return;
    stretch.reported = true;
    const message = `The body should keep within ${FAR} m of its server position. With no packet to follow and no known command to move, it stayed up to ${metres(stretch.farthest)} away for ${(until - stretch.since).toFixed(1)} s${goesOn ? " and more" : ""}.`;
    report({ ...stretch.moment, guid, message });
  }

  function close(guid: Guid, now: number): void {
    const stretch = stretches.open.size > 0 && stretches.open.get(guid);
    if (!stretch) return;
    reportIfLong(guid, followedClosely.delete(guid) && world.entities.has(guid) ? now : stretch.until);
    stretches.open.delete(guid);
  }

  /** Undefined for a body that has a right to be elsewhere. */
  function distanceFromServer(body: EventOf<"body">, entity: Entity): number | undefined {
    if (body.contact === false || (entity.motion && movesBody(entity.motion))) return undefined;
    const server = unlessModelled(serverEventOf(entity))?.place;
    return server && followsServer(entity, world) ? distanceBetween(body.place, server) : undefined;
  }

  return {
    body(body, entity) {
      const { guid } = body;
      const apart = entity && distanceFromServer(body, entity);
      if (apart !== undefined) judged();
      if (!(apart && apart > FAR)) close(guid, secondsOf(body));
      const stretch = stretches.sample(body, apart ?? 0);
      if (!stretch) return;
      if (body.frame - (entity?.body?.frame ?? Number.NaN) <= 1) followedClosely.add(guid);
      else followedClosely.delete(guid);
      if (stretch.until - stretch.since > LONGEST_UNTOLD_SECONDS) reportIfLong(guid, stretch.until, true);
    },
    position(packet) {
      if (packet.gate !== "Rejected" && packet.grounded !== false) close(packet.guid, secondsOf(packet));
    },
    end(frame, seconds) {
      for (const guid of stretches.open.keys()) close(guid, secondsOf({ frame, time: seconds ?? undefined }));
    },
  };
}

export const drift: Check = {
  id: "symptom/drift",
  contract: "A body does not stay far from its server position, whether or not packets keep coming.",
  needs: "server positions together with the client's own body",
  layer: "trails",
  watch(context) {
    const [packets, silences] = [watchPackets(context), watchSilences(context)];
    return {
      ...silences,
      position(packet, entity) {
        packets.position(packet, entity);
        silences.position?.(packet, entity);
      },
    };
  },
};
