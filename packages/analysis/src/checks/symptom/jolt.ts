// Out of range a body hops from packet to packet; back inside it is ticked again. The change shows as a jolt
// if the first near packet has to fetch the body from far behind, or if a tick then covers far too much ground.
import {
  distanceBetween,
  type Entity,
  type EventOf,
  FRAMES_PER_SECOND,
  type Guid,
  type Place,
} from "@dreamscope/core";
import { RUN_SPEED } from "@dreamscope/motion";
import type { Check } from "../check";
import { isFarSnap, positionOf, unlessModelled } from "../routing/routed-packet";
import { secondsOf } from "../seconds";
import { metres, speed } from "../wording";

const WATCH_SECONDS = 1;
/** Jitter makes a pace over any shorter time meaningless. */
const PACE_SECONDS = 0.5;
/** A healthy catch-up runs at twice the entity's pace, and a slow entity may set off at any moment. */
const SPIKE_RATIO = 3;
const LEAST_SPIKE = 15;
/** How much longer than the packet's own advance a snap may be. */
const SNAP_ALLOWANCE = 2;

interface Sighting {
  readonly place: Place;
  readonly seconds: number;
}

interface Excursion {
  latest: Place;
  mark: Sighting;
  pace: number;
}

/** The first near packet after an excursion, and how far it lay from the packet before. */
interface Return {
  readonly route: EventOf<"route">;
  readonly advance: number;
  readonly pace: number;
}

const commandedPace = ({ motion }: Entity): number =>
  RUN_SPEED * Math.abs(motion?.runRate ?? motion?.forwardSpeed ?? 0);

function extend(excursion: Excursion | undefined, now: Sighting): Excursion {
  if (!excursion) return { latest: now.place, mark: now, pace: 0 };
  const { mark, pace } = excursion;
  const elapsed = now.seconds - mark.seconds;
  if (elapsed < PACE_SECONDS) return { latest: now.place, mark, pace };
  return { latest: now.place, mark: now, pace: distanceBetween(mark.place, now.place) / elapsed };
}

export const jolt: Check = {
  id: "symptom/jolt",
  contract: "A remote's speed does not spike as it comes back inside 96 m.",
  needs: "remote that comes back inside 96 m, with the client's own body",
  layer: "trails",
  watch({ world, judged, report }) {
    const away = new Map<Guid, Excursion>();
    const returned = new Map<Guid, Return>();

    function judgeHop({ frame, guid }: EventOf<"route" | "body">, hop: number, advance: number): void {
      if (!(hop > advance + SNAP_ALLOWANCE)) return;
      const message = `Coming back in range, the body should move about as far as its packet did, ${metres(advance)}. It jumped ${metres(hop)}.`;
      report({ frame, guid, message });
    }

    function judgeReturn(route: EventOf<"route">, place: Place, { latest, pace }: Excursion): void {
      const { guid, from, to } = route;
      const advance = distanceBetween(latest, place);
      judged();
      returned.set(guid, { route, advance, pace });
      if (from && to) judgeHop(route, distanceBetween(from, to), advance);
    }

    function judgeTick(body: EventOf<"body">, pace: number): void {
      const { frame, guid } = body;
      const entity = world.entities.get(guid);
      if (!entity?.body) return;
      const elapsed = secondsOf(body) - secondsOf(entity.body) || 1 / FRAMES_PER_SECOND;
      const actual = distanceBetween(entity.body.place, body.place) / elapsed;
      const usual = Math.max(pace, commandedPace(entity));
      const limit = Math.max(LEAST_SPIKE, SPIKE_RATIO * usual);
      if (!(actual > limit)) return;
      const message = `Coming back in range at ${speed(usual)}, the body should stay under ${speed(limit)}. It moved at ${speed(actual)}.`;
      report({ frame, guid, message });
    }

    return {
      route(route) {
        const { guid } = route;
        const excursion = away.get(guid);
        if (!excursion && !isFarSnap(route)) return;
        const entity = world.entities.get(guid);
        const place = positionOf(route, entity)?.place ?? route.to;
        if (place && isFarSnap(route)) {
          away.set(guid, extend(excursion, { place, seconds: secondsOf(route) }));
          return;
        }
        away.delete(guid);
        const seen = route.arm === "SteadyStateInterpolate" && unlessModelled(entity?.body);
        if (excursion && place && seen) judgeReturn(route, place, excursion);
      },
      body(body, entity) {
        const watch = returned.size > 0 ? returned.get(body.guid) : undefined;
        if (!watch) return;
        const { route, advance, pace } = watch;
        if (secondsOf(body) > secondsOf(route) + WATCH_SECONDS) returned.delete(body.guid);
        else if (body.cause === "tick" && body.contact !== false) judgeTick(body, pace);
        else if (body.cause === "packet" && entity?.route === route && route.from && !route.to)
          judgeHop(body, distanceBetween(route.from, body.place), advance);
      },
    };
  },
};
