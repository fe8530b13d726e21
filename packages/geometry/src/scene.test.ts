import { type Draft, toGuid, vec } from "@dreamscope/core";
import {
  CELLAR,
  FOUNDATION,
  houseGeometry,
  inHouse,
  RAMP,
  ROOM,
  STAIRWELL,
} from "@dreamscope/fixtures/testing/house";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explainBlock, likelyBlocker } from "./blocker";
import { floorPassedThrough } from "./floor";
import { placeObject } from "./placement";
import { distanceToPlane } from "./polygon";
import { probeSphere, recheckQuery } from "./probe";
import { buildScene } from "./scene";
import { invertRigid, poseMatrix, transformPoint, yawOf } from "./transform";

const house = houseGeometry();
const scene = buildScene(house);
const loose = house.filter((event) => event.type !== "placement");

describe("a scene", () => {
  it("turns anticlockwise, then moves, and comes back by the inverse", () => {
    const matrix = poseMatrix(vec(10, 20, 30), 90);
    expect(transformPoint(matrix, vec(1, 0, 0))).toEqual({ x: expect.closeTo(10), y: 21, z: 30 });
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 359 }), (yaw) => {
        const pose = poseMatrix(vec(130, 11, 94), yaw);
        expect(transformPoint(invertRigid(pose), transformPoint(pose, vec(1, 2, 3))).y).toBeCloseTo(2, 4);
        expect(yawOf(pose)).toBe(yaw);
      }),
    );
  });

  it("keeps every vertex on its polygon's plane", () => {
    const errors = scene.cells.flatMap(({ surfaces }) =>
      surfaces.flatMap(({ plane, vertices }) => vertices.map((v) => Math.abs(distanceToPlane(plane, v)))),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  });

  it("takes a portal's opening from the visible polygons", () => {
    const portals = scene.cells.find(({ cell }) => cell === STAIRWELL)?.portals;
    expect(portals?.map(({ to, opening }) => [to, opening?.class, opening?.vertices[0]?.z])).toEqual([
      [ROOM, "portal", 20],
      [CELLAR, "portal", expect.closeTo(19.8)],
    ]);
  });

  it("flags a polygon that is not finite, and keeps the rest", () => {
    const room = house[0] as Draft<"cell">;
    const polygons = room.polygons.map((polygon) =>
      polygon.id === 1 ? { ...polygon, vertices: polygon.vertices.with(0, vec(Number.NaN, 0, 0)) } : polygon,
    );
    const [cell] = buildScene([{ ...room, polygons }]).cells;
    expect(cell?.flawed).toEqual([{ id: 1, flaw: "has a vertex that is not finite" }]);
    expect(cell?.surfaces).toHaveLength(polygons.length - 1);
    expect(cell?.bounds?.max.z).toBeCloseTo(22.6);
  });
});

describe("placing an object", () => {
  it("gives the same surfaces by numbers as by its cell, and the later placement holds", () => {
    const placed = (...placements: Parameters<typeof placeObject>[0][]) =>
      buildScene([...loose, ...placements.map((each) => placeObject(each, loose))]);
    const asCell = placed({ object: RAMP, x: 0, y: 0, z: 0, yaw: 0 }, { object: RAMP, asCell: ROOM });
    expect(asCell.objects).toEqual(placed({ object: RAMP, x: 60, y: 40, z: 20, yaw: 90 }).objects);
    expect(asCell.unplaced.map(({ object }) => object)).toEqual([FOUNDATION]);
  });

  it("names what is loaded when the object or cell is not", () => {
    expect(() => placeObject({ object: 7, asCell: ROOM }, loose)).toThrow("objects: 0x01000001, 0x01000002");
    expect(() => placeObject({ object: RAMP, asCell: 7 }, loose)).toThrow("no input holds cell 0x00000007");
  });
});

describe("the probe", () => {
  const inRoom = (x: number, y: number, z: number) =>
    probeSphere(scene, { centre: inHouse(x, y, z), radius: 0.5 })[0];

  it.each([
    [
      0,
      0,
      0.4,
      "Polygon 0x0000 is accepted: the sphere reaches 0.100 m through it and its centre lies inside the edges.",
    ],
    [0, 0, 0.5, "Polygon 0x0000 is refused: the sphere only touches its plane, which is not an overlap."],
    [
      2.2,
      0,
      -1,
      "Polygon 0x0000 is refused: the sphere is 0.500 m below its plane, and its centre lies 0.800 m outside edge 2.",
    ],
    [
      2.2,
      3,
      0,
      "Polygon 0x0000 is refused: the sphere cuts its plane but passes 0.300 m clear of the polygon, as its centre lies 0.800 m outside edge 2; polygon 0x0002 is accepted instead.",
    ],
  ])("explains a sphere at (%d, %d, %d)", (x, y, z, verdict) => {
    expect(inRoom(x, y, z)?.verdict).toBe(verdict);
  });

  it("marks only the values on which a log disagrees", () => {
    const query: Draft<"query"> = {
      type: "query",
      site: "test",
      cell: ROOM,
      centre: vec(0, 0, 0.6),
      radius: 0.48,
      polygon: 0,
      distance: 0.6,
      gap: 0.12,
      insideEdges: true,
    };
    const disagreements = (change: object) =>
      recheckQuery(scene, { ...query, ...change })
        ?.rows.filter((row) => row.disagrees)
        .map((row) => row.label);
    expect(disagreements({})).toEqual([]);
    expect(disagreements({ insideEdges: false, gap: 0.2 })).toEqual(["Gap", "Inside edges"]);
  });
});

describe("the likely blocker", () => {
  const ramp = scene.objects[0]?.surfaces[0]?.plane;
  const climb: Draft<"resolve"> = {
    type: "resolve",
    guid: toGuid(1),
    from: inHouse(2.2, 0.25, -1.25),
    wanted: inHouse(2.2, 0.45, -1.25),
    to: inHouse(2.2, 0.25, -1.25),
    radius: 0.48,
    height: 1.2,
    collisionNormal: vec(0, 0, -1),
    contactPlane: ramp,
  };

  it("is what the head would meet as the ramp lifts it, not the nearer ceiling beside it", () => {
    expect(likelyBlocker(scene, climb)).toMatchObject({
      surface: { owner: { id: FOUNDATION } },
      sphere: { part: "head" },
      clearance: expect.closeTo(0.05),
    });
  });

  it("is not guessed when nothing loaded fits", () => {
    expect(likelyBlocker(scene, { ...climb, collisionNormal: vec(1, 0, 0) })).toBeUndefined();
    expect(explainBlock(buildScene(loose), climb)?.summary).toContain(
      "No loaded polygon fits; 2 objects are not placed yet",
    );
  });
});

describe("passing through a floor", () => {
  it("counts a drop through the boards, but not one through the opening or a rise", () => {
    const passed = (x: number, from: number, to: number) =>
      floorPassedThrough(scene, inHouse(x, 0, from), inHouse(x, 0, to), 0.1)?.owner.id;
    expect([passed(0, 0, -0.3), passed(0, 0, -0.05), passed(2.2, 0, -0.3), passed(0, -0.3, 0)]).toEqual([
      ROOM,
      undefined,
      undefined,
      undefined,
    ]);
  });
});
