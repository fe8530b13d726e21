import { isFiniteVec, NO_CELL, type Place, playerGuidOf, shownPlaceOf } from "@dreamscope/core";
import { centroidOf } from "@dreamscope/geometry";
import type { Studio } from "../model/studio";
import type { LayerContext, PlacedEntity } from "./layers/layer";
import { layersFor } from "./layers/switches";
import { KnownSpaces, spacesAmong } from "./spaces";

export interface SceneContext extends LayerContext {
  /** A place in the space on screen; undefined when there is nothing to show. */
  readonly home?: Place;
  readonly space?: number;
  /** How many entities are in other spaces. */
  readonly elsewhere: number;
  /** A place with no cell is taken to share the landblock of `home`. */
  readonly holds: (place: Place) => boolean;
}

/** What there is besides entities. A layer that is switched off counts, so that its switch moves no camera. */
export const extentOn = (context: LayerContext): Place[] =>
  layersFor(context.studio, context.recording).flatMap((layer) => layer.extent?.(context) ?? []);

/** The space on screen is the selection's, or else the player's. Undefined while a recording is arriving. */
export function currentSceneContext(studio: Studio): SceneContext | undefined {
  const [recording, moment, view] = [studio.recording$.value, studio.moment$.value, studio.view$.value];
  if (recording?.handle !== moment.handle) return undefined;
  const placed: PlacedEntity[] = [];
  for (const entity of moment.world.entities.values()) {
    const place = shownPlaceOf(entity);
    if (place && isFiniteVec(place)) placed.push({ entity, place });
  }
  const playerGuid = playerGuidOf(moment.world);
  const selected = placed.find(({ entity }) => entity.guid === view.entity);
  const anyPlayer = placed.find(({ entity }) => entity.guid === playerGuid);
  const subject = selected ?? anyPlayer;
  const bare = { studio, recording, moment, view, entities: [] };
  const lead = (subject ?? placed[0])?.place;
  const extent = lead?.cell ? [] : extentOn(bare);
  const home = lead ? { ...lead, cell: lead.cell || (extent[0]?.cell ?? NO_CELL) } : extent[0];

  const rooms = extent.slice(0, 1).map(({ cell }) => ({ place: { ...centroidOf(extent), cell } }));
  const spaceOf = spacesAmong([...placed, ...rooms], studio.recordingState(KnownSpaces).isDungeon);
  const space = home && spaceOf(home);
  const holds = (place: Place): boolean => place.cell === NO_CELL || spaceOf(place) === space;
  const entities = placed.filter(({ place }) => holds(place));
  const player = anyPlayer && holds(anyPlayer.place) ? anyPlayer : undefined;
  return {
    ...bare,
    entities,
    selected,
    player,
    subject,
    home,
    space,
    holds,
    elsewhere: placed.length - entities.length,
  };
}
