import type { Place } from "@dreamscope/core";
import type { Figure, LayerContext } from "../layers/layer";
import { recent } from "./recent";
import type { Footprint } from "./service";

/** Where this incarnation has been, oldest first, ending where it stands. */
export function trailOf(
  context: LayerContext,
  { entity, place }: Figure,
  reach?: number,
): (Footprint & { readonly place: Place })[] {
  const { body, accepted, delta } = entity;
  const { frame } = context.moment;
  const bornNow = delta?.frame === frame && delta.edge === "Registered";
  const past = bornNow ? [] : recent(context, ({ footprints }) => footprints.get(entity.guid), reach);
  const own = past.slice(past.findLastIndex((footprint) => !footprint.place) + 1);
  const trail = own.filter(
    (each): each is Footprint & { place: Place } => (each.fromServer ?? false) === !body,
  );
  if (trail.at(-1)?.frame === frame) return trail;
  const newest = body ?? accepted;
  const placedNow =
    entity.route?.frame === frame && entity.route.effect !== "enqueued" && entity.route.effect !== "none";
  const leapt =
    placedNow || (body ? body.cause !== "tick" && body.cause !== "command" : accepted?.teleportAdvanced);
  return [...trail, { frame, place, leapt: leapt && newest?.frame === frame }];
}
