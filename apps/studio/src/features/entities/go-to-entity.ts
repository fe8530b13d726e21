import type { Guid } from "@dreamscope/core";
import type { Studio } from "../../model/studio";

/** Selects the entity, and moves the playhead to its nearest lifetime if it is not in the world now. */
export function goToEntity(studio: Studio, guid: Guid): void {
  const { frame } = studio.view$.value;
  const lifetimes =
    studio.recording$.value?.directory.entities.find((entity) => entity.guid === guid)?.lifetimes ?? [];
  const nearest = lifetimes.find(({ to }) => to === null || to > frame) ?? lifetimes.at(-1);
  studio.view.selectEntity(guid);
  if (nearest && (frame < nearest.from || frame >= (nearest.to ?? Infinity)))
    studio.player.goTo(nearest.from);
}
