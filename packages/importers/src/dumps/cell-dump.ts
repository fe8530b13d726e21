import { type CellId, NO_CELL, toCellId } from "@dreamscope/core";
import { invertRigid } from "@dreamscope/geometry";
import { z } from "zod";
import { float, uint32 } from "../dotnet-json";
import type { DocumentImporter } from "../importer";
import { inspectPolygons, polygons, readDump, shortId } from "./dump";

const MATRIX_KEYS = [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column) => `m${row}${column}`));
const matrix = z
  .object(Object.fromEntries(MATRIX_KEYS.map((key) => [key, float])))
  .transform((entries) => MATRIX_KEYS.map((key) => entries[key] ?? Number.NaN));

const schema = z.object({
  cellid: uint32.transform(toCellId),
  worldtransform: matrix,
  inverseworldtransform: matrix.optional(),
  resolvedpolygons: polygons,
  portalpolygons: polygons.nullish(),
  portals: z.array(z.object({ othercellid: shortId, polygonid: shortId, flags: shortId })).nullish(),
  visiblecellids: z.array(uint32.transform(toCellId)).nullish(),
});

const OUTDOORS = 0xffff;
/** A portal names only the low half of the other cell's id. */
const neighbourOf = (cell: CellId, index: number): CellId =>
  index === OUTDOORS ? NO_CELL : toCellId((cell & 0xffff0000) | index);

/** The file that `ACDREAM_DUMP_CELLS` writes. */
export const cellDump: DocumentImporter = {
  format: "cell-dump",
  version: 1,
  reads: "document",
  recognises: (sample) => /"(Inverse)?WorldTransform"\s*:/i.test(sample),
  parse(text, context) {
    const dump = readDump(schema, text, context);
    const visiblePolygons = dump.portalpolygons ?? [];
    inspectPolygons(dump.resolvedpolygons, "polygon", context);
    inspectPolygons(visiblePolygons, "visible polygon", context);
    if (!dump.worldtransform.every(Number.isFinite))
      context.warn("the cell's transform is not finite, so it is not drawn");
    return {
      type: "cell",
      cell: dump.cellid,
      transform: dump.worldtransform,
      inverse: dump.inverseworldtransform ?? invertRigid(dump.worldtransform),
      polygons: dump.resolvedpolygons,
      visiblePolygons,
      portals: (dump.portals ?? []).map(({ othercellid, polygonid, flags }) => ({
        to: neighbourOf(dump.cellid, othercellid),
        polygon: polygonid,
        flags,
      })),
      visibleCells: dump.visiblecellids ?? [],
    };
  },
};
