import { formatId, playerGuidOf, playerOf, shownPlaceOf } from "@dreamscope/core";
import { plural } from "../ui/format";
import type { SceneContext } from "./context";
import { isCrowded } from "./layers/crowding";
import { hasSparseBodies } from "./layers/unknowns";
import { SURFACE } from "./spaces";

/** Says where the picture is, and what it leaves out. */
export function captionOf(context: SceneContext): string {
  const { recording, space, home, view, moment, selected, elsewhere } = context;
  if (moment.gap) return "The recording is damaged here, so what was where is unknown";
  if (!home) return "Nothing has a place at this frame";
  const missing = view.entity !== undefined && !selected;
  const present = view.entity !== undefined && moment.world.entities.has(view.entity);
  const player = playerOf(moment.world);
  const playerIsUnplaced = playerGuidOf(moment.world) !== undefined && !(player && shownPlaceOf(player));
  return [
    space !== undefined && space !== SURFACE && `Dungeon ${formatId(space, 4)}`,
    elsewhere > 0 && `${plural(elsewhere, "entity", "entities")} in other spaces`,
    missing && (present ? "The selection has no place" : "The selection is not in the world now"),
    playerIsUnplaced && "The player has no recorded place",
    hasSparseBodies(recording) && "The log has no queues or leashes",
    isCrowded(context) && "Crowded: details for the selection only",
  ]
    .filter(Boolean)
    .join(" · ");
}
