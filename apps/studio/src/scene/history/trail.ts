import type { Place } from "@dreamscope/core";
import type { LayerContext, PlacedEntity } from "../layers/layer";
import { recent } from "./recent";
import type { TrailPoint } from "./service";

/** Where this incarnation has been, oldest first, ending where it stands. */
export function trailOf(
  context: LayerContext,
  { entity, place }: PlacedEntity,
  reach?: number,
): (TrailPoint & { readonly place: Place })[] {
  const { body, accepted, delta } = entity;
  const { frame } = context.moment;
  const bornNow = delta?.frame === frame && delta.edge === "Registered";
  const past = bornNow ? [] : recent(context, ({ trails }) => trails.get(entity.guid), reach);
  const own = past.slice(past.findLastIndex((point) => !point.place) + 1);
  const trail = own.filter(
    (each): each is TrailPoint & { place: Place } => (each.fromServer ?? false) === !body,
  );
  if (trail.at(-1)?.frame === frame) return trail;
  const newest = body ?? accepted;
  const placedNow =
    entity.route?.frame === frame && entity.route.effect !== "enqueued" && entity.route.effect !== "none";
  const snapped =
    placedNow || (body ? body.cause !== "tick" && body.cause !== "command" : accepted?.teleportAdvanced);
  return [...trail, { frame, place, snapped: snapped && newest?.frame === frame }];
}
