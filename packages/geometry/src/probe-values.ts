import { formatPolygonId } from "@dreamscope/core";
import type { Probe } from "./probe";

export interface ProbeValues {
  local: [number, number, number];
  accepted: string | null;
  nearest: {
    polygon: string;
    distance: number;
    gap: number;
    insideEdges: boolean;
    overlapsSphere: boolean;
    outside: number | null;
  } | null;
}

/** A probe as the `probe` command prints it. Scripts and pinned values rely on these keys. */
export const probeValues = ({ local, nearest, accepted }: Probe): ProbeValues => ({
  local: [local.x, local.y, local.z],
  accepted: accepted ? formatPolygonId(accepted.id) : null,
  nearest: nearest
    ? {
        polygon: formatPolygonId(nearest.surface.id),
        distance: nearest.distance,
        gap: nearest.gap,
        insideEdges: nearest.insideEdges,
        overlapsSphere: nearest.overlapsSphere,
        outside: nearest.crossed?.outside ?? null,
      }
    : null,
});
