import { type Entity, formatId, type Place, type WorldEvent } from "@dreamscope/core";
import { formatVec } from "../../ui/format";
import { ARM_STYLES } from "../../ui/theme";
import type { LayerContext } from "./layer";

export const describePlace = (place: Place): string =>
  `${place.cell ? formatId(place.cell) : "no cell"} ${formatVec(place)}`;

export const describeOrigin = ({ provenance, frame }: WorldEvent): string => `${provenance}, frame ${frame}`;

/** The colour of the entity's last arm. */
export function colourFor(entity: Entity, { player }: LayerContext): string {
  if (entity === player?.entity) return "text";
  return entity.route?.arm ? ARM_STYLES[entity.route.arm].token : "muted";
}
