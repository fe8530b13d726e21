import { type Guid, isFiniteVec, type Place, playerOf, shownPlaceOf, type World } from "@dreamscope/core";

/** Where the selection is, or else the player: the place that the scene is about. */
export function subjectPlaceOf(world: World, selected: Guid | undefined): Place | undefined {
  return [selected === undefined ? undefined : world.entities.get(selected), playerOf(world)]
    .map((entity) => entity && shownPlaceOf(entity))
    .find((place) => place && isFiniteVec(place));
}
