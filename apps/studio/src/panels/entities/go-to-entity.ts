import type { Guid } from "@dreamscope/core";
import { session$ } from "../../engine/session";
import { goTo } from "../../engine/transport";
import { selectEntity, view$ } from "../../engine/view";

/** Selects the entity, and moves the playhead to its nearest lifetime if it is not in the world now. */
export function goToEntity(guid: Guid): void {
  const { frame } = view$.value;
  const lifetimes =
    session$.value?.directory.entities.find((entity) => entity.guid === guid)?.lifetimes ?? [];
  const nearest = lifetimes.find(({ to }) => to === null || to > frame) ?? lifetimes.at(-1);
  selectEntity(guid);
  if (nearest && (frame < nearest.from || frame >= (nearest.to ?? Infinity))) goTo(nearest.from);
}
