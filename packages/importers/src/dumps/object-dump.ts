import { isFiniteVec, length, type Polygon, subtract, type Vec3, vec32, ZERO } from "@dreamscope/core";
import { centroidOf } from "@dreamscope/geometry";
import { z } from "zod";
import { float, uint32, vector } from "../dotnet-json";
import type { DocumentImporter } from "../importer";
import { inspectPolygons, polygons, readDump } from "./dump";

const schema = z.object({
  gfxobjid: uint32,
  boundingsphereorigin: vector.optional(),
  boundingsphereradius: float.optional(),
  resolvedpolygons: polygons,
});

/** As the client does for a model with no sphere: on the mean of the vertices, out to the farthest. */
function sphereAbout(list: readonly Polygon[]): { centre: Vec3; radius: number } {
  const vertices = list.flatMap((polygon) => polygon.vertices).filter(isFiniteVec);
  const centre = vertices.length > 0 ? vec32(centroidOf(vertices)) : ZERO;
  const radius = vertices.reduce((most, vertex) => Math.max(most, length(subtract(vertex, centre))), 0);
  return { centre, radius: Math.fround(radius) };
}

/** The file that `ACDREAM_DUMP_GFXOBJS` writes. */
export const objectDump: DocumentImporter = {
  format: "object-dump",
  version: 1,
  reads: "document",
  recognises: (sample) => /"(GfxObjId|BoundingSphereOrigin)"\s*:/i.test(sample),
  parse(text, context) {
    const {
      gfxobjid,
      boundingsphereorigin: centre,
      boundingsphereradius: radius,
      resolvedpolygons,
    } = readDump(schema, text, context);
    inspectPolygons(resolvedpolygons, "polygon", context);
    const sphere = centre && radius ? { centre, radius } : sphereAbout(resolvedpolygons);
    return { type: "object", object: gfxobjid, ...sphere, polygons: resolvedpolygons };
  },
};
