import type { Guid } from "@dreamscope/core";
import type { Studio } from "../../model/studio";

/**
 * Selects the entity, and moves the playhead to its nearest lifetime if it is not in the world now. An item opens
 * on its history, with the entity under it.
 */
export function goToEntity(studio: Studio, guid: Guid): void {
  const { frame } = studio.view$.value;
  const directory = studio.recording$.value?.directory;
  const { lifetimes = [], kind } = directory?.entities.find((entity) => entity.guid === guid) ?? {};
  const nearest = lifetimes.find(({ to }) => to === null || to > frame) ?? lifetimes.at(-1);
  studio.view.change({
    entity: guid,
    item: kind === "item" && directory?.types.inventory ? guid : undefined,
  });
  if (nearest && (frame < nearest.from || frame >= (nearest.to ?? Infinity)))
    studio.player.goTo(nearest.from);
}
