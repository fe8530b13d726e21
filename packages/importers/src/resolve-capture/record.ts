import { type Draft, type Guid, placeIn, TransientState, toCellId } from "@dreamscope/core";
import { z } from "zod";
import { float, plane, uint32, vector } from "../dotnet-json";

const cell = uint32.transform(toCellId);

const snapshot = z
  .object({
    orientation: z.object({ w: float, x: float, y: float, z: float }),
    velocity: vector,
    contactplanevalid: z.boolean(),
    contactplane: plane,
    walkablepolygonvalid: z.boolean(),
    walkableplane: plane,
    walkablevertices: z.array(vector).nullable(),
    state: uint32,
    transientstate: uint32,
  })
  .partial();

export const recordSchema = z.object({
  tick: z.int().nonnegative(),
  timestampms: z.number().optional(),
  input: z.object({
    currentpos: vector,
    targetpos: vector,
    cellid: cell,
    sphereradius: float.optional(),
    sphereheight: float.optional(),
    stepupheight: float.optional(),
    stepdownheight: float.optional(),
    isonground: z.boolean().optional(),
    moverflags: uint32.optional(),
    movingentityid: uint32.optional(),
  }),
  bodybefore: snapshot.nullish(),
  result: z.object({
    position: vector,
    cellid: cell,
    isonground: z.boolean().optional(),
    collisionnormalvalid: z.boolean().optional(),
    collisionnormal: vector.optional(),
  }),
  bodyafter: snapshot.nullish(),
});

export type ResolveRecord = z.output<typeof recordSchema>;

/** The body stands at the result: a snapshot's own position is the target, even when the move was blocked. */
export function recordEvents(
  { tick, input, result, bodyafter, bodybefore }: ResolveRecord,
  guid: Guid,
  run: number,
): Draft[] {
  const body = bodyafter ?? bodybefore ?? {};
  const { walkablepolygonvalid, walkableplane, walkablevertices, transientstate } = body;
  const has = (bit: number) => (transientstate === undefined ? undefined : (transientstate & bit) !== 0);
  const to = placeIn(result.cellid, result.position);
  return [
    {
      type: "resolve",
      guid,
      tick,
      run,
      from: placeIn(input.cellid, input.currentpos),
      wanted: placeIn(input.cellid, input.targetpos),
      to,
      radius: input.sphereradius,
      height: input.sphereheight,
      stepUp: input.stepupheight,
      stepDown: input.stepdownheight,
      wasOnGround: input.isonground,
      onGround: result.isonground,
      moverFlags: input.moverflags,
      physicsState: body.state,
      transientState: transientstate,
      collisionNormal: result.collisionnormalvalid ? result.collisionnormal : undefined,
      contactPlane: body.contactplanevalid ? body.contactplane : undefined,
      walkable:
        walkablepolygonvalid && walkableplane && walkablevertices
          ? { plane: walkableplane, vertices: walkablevertices }
          : undefined,
    },
    {
      type: "body",
      guid,
      place: to,
      rotation: body.orientation,
      cause: "tick",
      contact: has(TransientState.Contact),
      onWalkable: has(TransientState.OnWalkable),
      velocity: body.velocity,
    },
  ];
}
