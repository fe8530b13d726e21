import { isIndoors } from "@dreamscope/core";
import { lazy } from "react";
import { distinctUntilChanged, map, merge } from "rxjs";
import type { Studio } from "../../model/studio";
import type { Layer } from "../../scene/layers/layer";
import { subjectPlaceOf } from "../../scene/layers/subject";
import { isWorldKnownAt, worldChanges } from "../world";
import { isCheapToRead } from "./places";

/** Whether the subject is in a room of which there is no geometry. */
function isInUnknownRoom(studio: Studio): boolean {
  const place = subjectPlaceOf(studio.moment$.value.world, studio.view$.value.entity);
  if (!place || !isIndoors(place.cell) || isWorldKnownAt(studio, place)) return false;
  return !studio.recording$.value?.geometry.some((each) => each.type === "cell" && each.cell === place.cell);
}

export const walkedLayer = (studio: Studio): Layer => ({
  id: "walked",
  label: "Walked",
  applies: (recording) => isInUnknownRoom(studio) && isCheapToRead(recording),
  changes: merge(studio.moment$, studio.view$, worldChanges(studio)).pipe(
    map(() => isInUnknownRoom(studio)),
    distinctUntilChanged(),
  ),
  Meshes: lazy(() => import("./WalkedMeshes")),
  legend: [
    {
      label: "Where anyone has stood in the whole recording, by cell",
      colour: "polygon-walkable",
      shape: "fill",
    },
    { label: "The cell that the body's position names", colour: "accent", shape: "fill" },
    { label: "Someone went from one cell to the other", colour: "polygon-portal", shape: "line" },
  ],
});
