import { bodiesFeature } from "../features/bodies";
import { cellsFeature } from "../features/cells";
import { collisionsFeature } from "../features/collisions";
import { compareFeature } from "../features/compare";
import { entitiesFeature } from "../features/entities";
import { eventsFeature } from "../features/events";
import { findingsFeature } from "../features/findings";
import { importOptionsFeature } from "../features/import-options";
import { inspectorFeature } from "../features/inspector";
import { inventoryFeature } from "../features/inventory";
import { libraryFeature } from "../features/library";
import { linksFeature } from "../features/links";
import { liveFeature } from "../features/live";
import { mapFeature } from "../features/map";
import { motionFeature } from "../features/motion";
import { networkFeature } from "../features/network";
import { notesFeature } from "../features/notes";
import { openingFeature } from "../features/opening";
import { paletteFeature } from "../features/palette";
import { playbackFeature } from "../features/playback";
import { plotsFeature } from "../features/plots";
import { probeFeature } from "../features/probe";
import { queryFeature } from "../features/query";
import { sessionsFeature } from "../features/sessions";
import { startFeature } from "../features/start";
import { storyFeature } from "../features/story";
import { timelineFeature } from "../features/timeline";
import { worldFeature } from "../features/world";
import type { Feature } from "../model/feature";

/** Every feature. One with a `service.ts` is also listed in `worker.ts`. */
export const FEATURES: readonly Feature[] = [
  playbackFeature,
  paletteFeature,
  openingFeature,
  importOptionsFeature,
  startFeature,
  linksFeature,
  inspectorFeature,
  entitiesFeature,
  inventoryFeature,
  eventsFeature,
  timelineFeature,
  plotsFeature,
  networkFeature,
  storyFeature,
  sessionsFeature,
  bodiesFeature,
  motionFeature,
  worldFeature,
  mapFeature,
  cellsFeature,
  probeFeature,
  collisionsFeature,
  findingsFeature,
  notesFeature,
  compareFeature,
  queryFeature,
  liveFeature,
  libraryFeature,
];
