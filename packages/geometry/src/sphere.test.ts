import { length, subtract, vec } from "@dreamscope/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  classOf,
  closestOnFace,
  type Face,
  FLOOR_Z,
  flawOf,
  LANDING_Z,
  planeThrough,
  standsOn,
} from "./polygon";
import {
  crossedEdge,
  EPSILON,
  hitsFace,
  hitsWalkable,
  nearestWalkable,
  overlapsPlane,
  pushToPlane,
} from "./sphere";

const face = (...corners: [number, number, number][]): Face => {
  const vertices = corners.map((corner) => vec(...corner));
  return { vertices, plane: planeThrough(vertices) };
};
const floorAt = (z: number) => face([0, 0, z], [2, 0, z], [2, 2, z], [0, 2, z]);
const floor = floorAt(0);
const slope = face([0, 0, 0], [2, 0, 0], [2, 2, 2], [0, 2, 2]);
const wall = face([0, 0, 0], [0, 2, 0], [0, 2, 2], [0, 0, 2]);
const ball = (x: number, y: number, z: number) => ({ centre: vec(x, y, z), radius: 0.5 });
const tilted = (z: number) => ({ normal: vec(Math.sqrt(1 - z * z), 0, z), d: 0 });

describe("a sphere against a polygon", () => {
  it("does not overlap a plane that it rests on, but does from either side once it is in", () => {
    const overlaps = [0.5, 0.4999, 0.499, -0.499].map((z) => overlapsPlane(floor.plane, ball(1, 1, z)));
    expect(overlaps).toEqual([false, false, true, true]);
  });

  it("projects along up, not along the normal, to find the crossed edge", () => {
    // Along the normal this centre would land at y = 0.4, inside.
    expect(crossedEdge(slope, vec(1, -0.1, 0.9))).toMatchObject({
      index: 1,
      outside: expect.closeTo(0.1 * Math.SQRT2),
    });
    expect(crossedEdge(slope, vec(1, 0.1, 0.9))).toBeUndefined();
  });

  it("takes the edge from the last vertex to the first before the others, with no tolerance", () => {
    expect(crossedEdge(floor, vec(-1, -3, 0))).toMatchObject({ index: 0, outside: 1, normal: { x: 1 } });
    expect(crossedEdge(floor, vec(0, 1, 0))).toBeUndefined();
    expect(crossedEdge(floor, vec(-1e-9, 1, 0))?.index).toBe(0);
  });

  it("crosses no edge of a wall", () => {
    expect(crossedEdge(wall, vec(5, 5, 5))).toBeUndefined();
  });

  it("hits exactly when the polygon's nearest point is within reach", () => {
    const part = fc.double({ min: -0.7, max: 2.7, noNaN: true });
    const verdicts = new Set<boolean>();
    fc.assert(
      fc.property(fc.constantFrom(floor, slope, wall), part, part, part, (polygon, x, y, z) => {
        const sphere = ball(x, y, z);
        const slack =
          sphere.radius - EPSILON - length(subtract(closestOnFace(polygon, sphere.centre), sphere.centre));
        fc.pre(Math.abs(slack) > 1e-9);
        verdicts.add(slack > 0);
        return hitsFace(polygon, sphere) === slack > 0;
      }),
      { numRuns: 1000 },
    );
    expect(verdicts.size).toBe(2);
  });

  it("picks a floor by a hit, even when the centre is outside the edges", () => {
    const sphere = ball(-0.2, 1, 0.3);
    expect(crossedEdge(floor, sphere.centre)).toBeDefined();
    expect(hitsWalkable(floor, sphere, FLOOR_Z)).toBe(true);
    expect([hitsFace(wall, sphere), hitsWalkable(wall, sphere, LANDING_Z)]).toEqual([true, false]);
  });

  it("stands on a slope at the limit, but does not pick it as a candidate", () => {
    const limit = { ...floor, plane: tilted(FLOOR_Z) };
    expect(standsOn(limit.plane)).toBe(true);
    expect(nearestWalkable([limit], vec(0, 0, 0), FLOOR_Z)).toBeUndefined();
  });

  it("finds the nearest walkable by plane alone, and the first of equals", () => {
    const [far, first, second] = [floorAt(-9), floorAt(3), floorAt(3)];
    expect(nearestWalkable([wall, far, first, second], vec(0, 50, 0), FLOOR_Z)).toBe(first);
  });
});

describe("the push to a plane", () => {
  const down = vec(0, 0, -1);

  it("backs a sunken sphere up until it rests", () => {
    expect(pushToPlane(floor.plane, ball(1, 1, 0.25), down, 1)).toEqual({
      centre: vec(1, 1, 0.5),
      walkInterp: 0.75,
    });
  });

  it("measures a rising sphere from the plane's far side, as the client does", () => {
    const rising = (z: number) => pushToPlane(floor.plane, ball(1, 1, z), vec(0, 0, 1), 1);
    expect([rising(-0.25), rising(-0.75)]).toEqual([undefined, { centre: vec(1, 1, -1), walkInterp: 0.75 }]);
  });

  it.each([
    ["moves along the plane", ball(1, 1, 0.25), vec(1, 0, 0)],
    ["has not reached it", ball(1, 1, 0.75), down],
    ["would back up by more than one and a half steps", ball(1, 1, 0.25), vec(0, 0, -0.1)],
  ])("leaves a sphere that %s", (_, sphere, movement) => {
    expect(pushToPlane(floor.plane, sphere, movement, 1)).toBeUndefined();
  });
});

describe("a polygon", () => {
  it("is classed by its slope", () => {
    const classes = [1, FLOOR_Z, 0.6, LANDING_Z, 0, -1].map((z) => classOf(tilted(z)));
    expect(classes).toEqual(["walkable", "walkable", "steep", "wall", "wall", "ceiling"]);
  });

  it.each([
    [undefined, floor],
    ["has no area", { ...floor, vertices: [vec(0, 0, 0), vec(1, 0, 0), vec(2, 0, 0)] }],
    ["has fewer than three vertices", { ...floor, vertices: [] }],
    ["has a vertex that is not finite", { ...floor, vertices: [...floor.vertices, vec(Number.NaN, 0, 0)] }],
    ["has a plane that is not finite", { ...floor, plane: { ...floor.plane, d: Number.POSITIVE_INFINITY } }],
    ["has a normal that is not of unit length", { ...floor, plane: { normal: vec(0, 0, 0), d: 0 } }],
  ])("has the flaw: %s", (flaw, polygon) => {
    expect(flawOf(polygon)).toBe(flaw);
  });
});
