// A struggle starts with a move that gets less than half of what it asked. It is judged after a second's
// worth of asking, by the sum of those requests, so a player who dithers to and fro asks for nothing.
import { add, type EventOf, type Guid, offsetBetween, type Place, type Vec3, ZERO } from "@dreamscope/core";
import { buildScene, explainBlock, fixed, metres, type Scene } from "@dreamscope/geometry";
import type { Check, EventPosition } from "../check";

/** The client's own probe takes a request below a millimetre as none. */
const LEAST_REQUEST = 0.001;
/** Longer than the queue takes to notice a stall and recover from it. */
const ASKS = 30;
const LEAST_ASKED = 1;
/** Pauses shorter than this do not end a struggle: a client resolves more often than it moves. */
const MOST_IDLE_TICKS = 10;
/** A body this far from where it struggled has got free. */
const FREE = 1;
/** The share of the request below which a body makes no progress, and below which a swinging one makes none. */
const STILL_SHARE = 0.1;
const SWINGING_SHARE = 0.25;
const LEAST_SWING = 0.005;
const LEAST_REVERSALS = 4;

interface Struggle {
  readonly moment: EventPosition;
  readonly from: Place;
  asked: Vec3;
  asks: number;
  idle: number;
  low: number;
  high: number;
  climbing?: boolean;
  reversals: number;
  blocked?: EventOf<"resolve">;
}

const level = ({ x, y }: Vec3): number => Math.sqrt(x * x + y * y);
const fallsShort = (wanted: Vec3, got: Vec3): boolean =>
  wanted.x * got.x + wanted.y * got.y < level(wanted) ** 2 / 2;

function record(struggle: Struggle, wanted: Vec3, from: Place, to: Place): void {
  struggle.asked = add(struggle.asked, wanted);
  struggle.asks++;
  struggle.idle = 0;
  struggle.low = Math.min(struggle.low, to.z);
  struggle.high = Math.max(struggle.high, to.z);
  if (Math.abs(to.z - from.z) < LEAST_SWING) return;
  if (struggle.climbing === to.z < from.z) struggle.reversals++;
  struggle.climbing = to.z > from.z;
}

const swings = (struggle: Struggle): boolean => struggle.reversals >= LEAST_REVERSALS;

function isStuck(struggle: Struggle, progress: number): boolean {
  const asked = level(struggle.asked);
  return asked >= LEAST_ASKED && progress < asked * (swings(struggle) ? SWINGING_SHARE : STILL_SHARE);
}

function describe(struggle: Struggle, progress: number, scene: Scene): string {
  const { asks, asked, low, high, blocked } = struggle;
  const height = swings(struggle)
    ? `swinging between z ${fixed(low, 2)} and ${fixed(high, 2)}`
    : `staying at z ${fixed(high, 2)}`;
  const cause = blocked && explainBlock(scene, blocked)?.summary;
  const facts = `Expected progress, but in ${asks} ticks it asked for ${metres(level(asked))} and moved ${metres(progress)}, ${height}.`;
  return cause ? `${facts} ${cause}` : facts;
}

export const stuck: Check = {
  id: "symptom/stuck",
  contract: "A body that keeps asking to move makes progress, and does not swing about one height.",
  needs: "resolves or steps that ask for a move",
  layer: "contacts",
  watch({ world, geometry, landblocks, judged, report, here }) {
    const struggles = new Map<Guid, Struggle>();
    const reported = new WeakSet<Struggle>();

    function move(event: EventOf<"resolve" | "body">, from: Place, wanted: Vec3, to: Place): void {
      const { guid } = event;
      let struggle = struggles.size > 0 ? struggles.get(guid) : undefined;
      if (!(level(wanted) >= LEAST_REQUEST)) {
        if (struggle && ++struggle.idle > MOST_IDLE_TICKS) struggles.delete(guid);
        return;
      }
      judged();
      if (!struggle && !fallsShort(wanted, offsetBetween(from, to))) return;
      struggle ??= {
        moment: here(),
        from,
        asked: ZERO,
        asks: 0,
        idle: 0,
        low: from.z,
        high: from.z,
        reversals: 0,
      };
      struggles.set(guid, struggle);
      record(struggle, wanted, from, to);
      if (event.type === "resolve" && event.collisionNormal) struggle.blocked ??= event;
      const progress = level(offsetBetween(struggle.from, to));
      if (progress > FREE) struggles.delete(guid);
      else if (struggle.asks >= ASKS && !reported.has(struggle) && isStuck(struggle, progress)) {
        reported.add(struggle);
        const scene = landblocks.of(to.cell) ?? buildScene(geometry);
        report({ ...struggle.moment, guid, message: describe(struggle, progress, scene) });
      }
    }

    return {
      resolve(resolve) {
        if (world.entities.get(resolve.guid)?.resolve?.run !== resolve.run) struggles.delete(resolve.guid);
        move(resolve, resolve.from, offsetBetween(resolve.from, resolve.wanted), resolve.to);
      },
      body(body) {
        const entity = world.entities.get(body.guid);
        if (!entity?.body || entity.resolve?.frame === body.frame) return;
        const { step } = entity;
        if (body.cause !== "tick") struggles.delete(body.guid);
        else if (step?.frame === body.frame && step.provenance !== "modelled")
          move(body, entity.body.place, step.braked, body.place);
      },
    };
  },
};
