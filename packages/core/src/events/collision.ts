import { z } from "zod";
import { bits, cell, count, defineEvent, f32, flag, guid, place, plane, shortId, text, vec3 } from "./fields";

const polygonShape = z.object({ id: shortId, sides: count.optional(), plane, vertices: z.array(vec3) });
/** Sixteen values that act on row vectors, row by row: the translation is at 12, 13 and 14. */
const matrix = z.array(f32).length(16);

export const cellGeometry = defineEvent("cell", "The geometry of an indoor cell, in its own frame.", {
  cell,
  /** From the cell's frame to its landblock's, and back. */
  transform: matrix,
  inverse: matrix,
  polygons: z.array(polygonShape),
  /** Everything drawn, numbered apart from the collision polygons. Portals point into this list. */
  visiblePolygons: z.array(polygonShape),
  /** `to` is 0 for outdoors. */
  portals: z.array(z.object({ to: cell, polygon: shortId, flags: shortId })),
  visibleCells: z.array(cell),
});

export const objectGeometry = defineEvent("object", "The collision geometry of a model, in its own frame.", {
  object: bits,
  centre: vec3,
  radius: f32,
  polygons: z.array(polygonShape),
});

export const placement = defineEvent("placement", "Where a model stands in the landblock of `cell`.", {
  object: bits,
  cell,
  transform: matrix,
});

export const resolve = defineEvent("resolve", "One movement resolve. Places are the body's feet.", {
  guid,
  /** The client's own call counter, which restarts with each run. */
  tick: count.optional(),
  run: count.optional(),
  from: place,
  wanted: place,
  to: place,
  radius: f32.optional(),
  height: f32.optional(),
  stepUp: f32.optional(),
  stepDown: f32.optional(),
  wasOnGround: flag.optional(),
  onGround: flag.optional(),
  moverFlags: bits.optional(),
  physicsState: bits.optional(),
  transientState: bits.optional(),
  collisionNormal: vec3.optional(),
  contactPlane: plane.optional(),
  /** The polygon last stood on, landblock-local. */
  walkable: z.object({ plane, vertices: z.array(vec3) }).optional(),
});

export const query = defineEvent("query", "A client's own walkable query, in the frame of its cell.", {
  site: text,
  cell: cell.optional(),
  centre: vec3,
  radius: f32.optional(),
  allowance: f32.optional(),
  /** False when the client found no candidate. */
  found: flag.optional(),
  polygon: shortId.optional(),
  plane: plane.optional(),
  distance: f32.optional(),
  gap: f32.optional(),
  insideEdges: flag.optional(),
  overlapsSphere: flag.optional(),
});

export const contact = defineEvent("contact", "A write of the contact plane, landblock-local.", {
  plane,
  cell: cell.optional(),
  caller: text.optional(),
});

export const transit = defineEvent("transit", "The mover's cell changed, or was looked up.", {
  from: cell,
  to: place,
  reason: text.optional(),
});

export const polygon = defineEvent(
  "polygon",
  "A polygon that a log printed, in a frame that it does not name.",
  {
    /** The mover's cell, which need not own the polygon. */
    cell,
    polygon: polygonShape,
  },
);

export type Polygon = z.output<typeof polygonShape>;
