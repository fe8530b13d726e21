import { ARMS, type Client, type Guid } from "@dreamscope/core";
import {
  CLIENT_RULES,
  DEFAULT_SETTINGS,
  explainRoute,
  isUnrouted,
  possibleOutcomes,
} from "@dreamscope/motion";
import type { Check } from "../check";
import { metres } from "../wording";
import { type Route, type RoutedPacket, watchRoutedPackets } from "./routed-packet";

/** A log that prints two decimals may round a distance to either side of its threshold. */
const ROUNDING = 0.005;

const snapLimit = (route: Route): number => route.snapDistance ?? DEFAULT_SETTINGS.snapDistance;

type Divergence = readonly [
  id: string,
  applies: (route: Route) => boolean,
  describe: (route: Route) => string,
];

/** Routes that are right for acdream, and that the retail client would not take. */
const DIVERGENCES: readonly Divergence[] = [
  [
    "AP-87",
    (route) =>
      route.arm === "SteadyStateInterpolate" &&
      route.effect === "snapped" &&
      (route.bodyToTarget ?? 0) > snapLimit(route),
    (route) =>
      `A near packet ${metres(route.bodyToTarget ?? 0)} from the body was snapped to. Retail would queue it.`,
  ],
  [
    "AP-135",
    ({ arm, steps }) => arm === "AirborneNoOperation" && Boolean(steps?.length),
    () => "An airborne packet recorded its cell, position and time. Retail would do nothing.",
  ],
  [
    "AP-137",
    ({ arm, armModelled }) => arm === "UnroutedCatchUp" && !armModelled,
    () => "A packet that could not be classified was caught up. Retail always has a player to classify by.",
  ],
  [
    "317",
    ({ steps }) => steps?.[0] === "take-packet-velocity",
    () => "The velocity in a position packet was applied. Retail never reads it.",
  ],
];

/** The route without a distance that is too close to the threshold to decide anything. */
function decidingInputs(route: Route): Route {
  const { playerDistance = Number.NaN, farDistance } = route;
  const isRounded =
    farDistance === undefined && Math.abs(playerDistance - DEFAULT_SETTINGS.farDistance) <= ROUNDING;
  return isRounded ? { ...route, hasPlayer: true, playerDistance: undefined } : route;
}

/** What an ordinary packet would take, where the recording does not rule out a teleport or a missing cell. */
function expectation({ route, position }: RoutedPacket, client: Client, arms: readonly string[]): string {
  const exact = explainRoute(route, position, client);
  if (exact.expectedArm) return exact.verdict;
  const teleportAdvanced = route.teleportAdvanced ?? position?.teleportAdvanced ?? false;
  const { hasPlayer = true, hasCell = true, bodyContact = true } = route;
  const usual = explainRoute(
    { ...route, hasPlayer, teleportAdvanced, hasCell, bodyContact },
    position,
    client,
  );
  return usual.expectedArm ? usual.verdict : `one of ${arms.join(", ")}.`;
}

/** Whether a near packet was snapped to or queued against the rule, by its effect or the events that follow. */
function wrongEffect({ route, effects }: RoutedPacket, client: Client): string | undefined {
  if (route.arm !== "SteadyStateInterpolate" && route.arm !== "UnroutedCatchUp") return undefined;
  const { effect, bodyToTarget = Number.NaN, firstPacket, willTick } = route;
  const limit = snapLimit(route);
  const mustBeTicked = CLIENT_RULES[client].snapsUntickedBody;
  const queued = effect
    ? effect === "enqueued"
    : effects.some((each) => each.type === "queue" && each.change === "enqueued");
  if (queued && bodyToTarget > limit + ROUNDING)
    return `The packet was queued ${metres(bodyToTarget)} from the body. Over ${limit} m it should snap.`;
  if (queued && firstPacket) return "The body's first packet was queued. It should snap.";
  if (queued && mustBeTicked && willTick === false)
    return "The packet was queued for a body that will not be ticked. It should snap.";
  const snapped = effect ? effect === "snapped" : effects.some((each) => each.type === "body");
  const hasNoCause = firstPacket === false && (willTick ?? !mustBeTicked) && bodyToTarget < limit - ROUNDING;
  return snapped && hasNoCause
    ? `The packet was snapped to, ${metres(bodyToTarget)} from the body. Within ${limit} m it should be queued.`
    : undefined;
}

export const wrongArm: Check = {
  id: "route/wrong-arm",
  contract:
    "A packet takes the disposition and arm that the decision table gives for its recorded inputs, and snaps only when it must.",
  needs: "routes with an arm or a disposition, and the inputs that chose it",
  layer: "arms",
  watch(context) {
    const { client } = context;
    // Each snap is worth a look; the other divergences are habits, told once for an entity.
    const told = new Map(DIVERGENCES.slice(1).map(([id]) => [id, new Set<Guid>()]));

    function reportDivergences({ route, report }: RoutedPacket): void {
      for (const [divergence, applies, describe] of DIVERGENCES) {
        if (!applies(route) || told.get(divergence)?.has(route.guid)) continue;
        told.get(divergence)?.add(route.guid);
        report(describe(route), divergence);
      }
    }

    function judge(packet: RoutedPacket): void {
      const { route, position, report } = packet;
      const { arm, armModelled, disposition } = route;
      const outcomes = possibleOutcomes(decidingInputs(route), position, client);
      const arms = [...new Set(outcomes.map((outcome) => outcome.arm))];
      if (arms.length >= ARMS.length) return;
      context.judged();
      const fitsArm = armModelled || arms.includes(arm);
      const fitsDisposition =
        !disposition || isUnrouted(disposition) || outcomes.some((each) => each.disposition === disposition);
      if (!fitsArm || !fitsDisposition) {
        const taken = fitsArm ? `was logged as ${disposition}` : `took ${arm}`;
        report(
          `The packet ${taken}. Expected: ${expectation(
            packet,
            client,
            arms.flatMap((each) => each ?? []),
          )}`,
        );
        return;
      }
      const misstep = wrongEffect(packet, client);
      if (misstep) report(misstep);
      else reportDivergences(packet);
    }

    return watchRoutedPackets(
      context,
      { routes: ({ arm }) => arm !== undefined, effects: ["queue", "body"] },
      judge,
    );
  },
};
