// The cottage cellar in Holtburg, from acdream's own dumps. Its write-up gives two sphere positions as one
// frame and misnames the ramp; these are the figures that the files themselves give.
import { readdirSync, readFileSync } from "node:fs";
import { isGeometry, NO_CELL, placeIn, type Vec3, vec, type WorldEvent } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { bytesInput, importInputs } from "@dreamscope/importers";
import { beforeAll, describe, expect, it } from "vitest";
import { explainBlock } from "./blocker";
import { moverSpheres } from "./mover";
import { placeObject } from "./placement";
import { centroidOf, distanceToPlane, slopeOf, standsOn } from "./polygon";
import { probeSphere } from "./probe";
import { buildScene, type Scene } from "./scene";
import { transformDirection, translationOf, yawOf } from "./transform";

const SHELL = 0x01000a2b;
const A = vec(141.7164, 8.3937, 92.0093);
const B = vec(141.7892, 7.1347, 93.3117);
const near = (value: number) => expect.closeTo(value, 3.7);
const about = (x: number, y: number, z: number) => ({ x: near(x), y: near(y), z: near(z) });

describe.skipIf(!hasRealData)("the cellar case", () => {
  const events: WorldEvent[] = [];
  let scene: Scene;
  const probe = (centre: Vec3) => probeSphere(scene, { centre: placeIn(NO_CELL, centre), radius: 0.48 });
  const resolveAt = (tick: number) => {
    const resolve = events.filter((event) => event.type === "resolve").find((event) => event.tick === tick);
    return resolve?.walkable
      ? { ...resolve, walkable: resolve.walkable }
      : expect.unreachable(`no tick ${tick} on a polygon`);
  };

  beforeAll(async () => {
    const files = readdirSync(realData("acdream", "issue98"));
    const inputs = files.map((name) => bytesInput(name, readFileSync(realData("acdream", "issue98", name))));
    await importInputs(inputs, { options: {}, emit: (event) => events.push(event) });
    scene = buildScene(events.filter(isGeometry));
  });

  it("has three cells that share an origin and a yaw of 180°", () => {
    expect(scene.cells.map(({ cell, surfaces }) => [cell, surfaces.length])).toEqual([
      [0xa9b40143, 14],
      [0xa9b40146, 4],
      [0xa9b40147, 37],
    ]);
    expect(events.flatMap((event) => (event.type === "cell" ? event.visiblePolygons.length : []))).toEqual([
      18, 6, 39,
    ]);
    for (const { transform } of scene.cells)
      expect([translationOf(transform), yawOf(transform)]).toEqual([vec(130.5, 11.5, 94), 180]);
  });

  it("has each cell on the side of its eight portals that their flags say", () => {
    const sides = scene.cells.flatMap(({ portals, surfaces }) => {
      const middle = centroidOf(surfaces.flatMap(({ vertices }) => vertices));
      return portals.map(
        ({ side, opening }) =>
          opening && distanceToPlane(opening.plane, middle) > 0 === (side === "positive"),
      );
    });
    expect(sides).toEqual(Array(8).fill(true));
    expect(scene.cells[1]?.portals.map(({ to }) => to)).toEqual([0xa9b40143, 0xa9b40147]);
  });

  it("puts A at one local point in all three cells, and B at another", () => {
    expect(probe(A).map(({ local }) => local)).toEqual(Array(3).fill(about(-11.2164, 3.1063, -1.9907)));
    expect(probe(B)[0]?.local).toEqual(about(-11.2892, 4.3653, -0.6883));
  });

  it.each([
    ["A", A, -1.9907, 1.5107, 1.2164],
    ["B", B, -0.6883, 0.2083, 1.2892],
  ])("refuses the cottage floor at %s", (_, centre, distance, gap, outside) => {
    const [cottage] = probe(centre);
    expect(cottage?.nearest).toMatchObject({
      distance: near(distance),
      gap: near(gap),
      insideEdges: false,
      overlapsSphere: false,
      crossed: { outside: near(outside) },
    });
    expect(cottage?.nearest?.surface.local).toMatchObject({
      id: 4,
      vertices: [about(-6.2, 7.6, 0), about(-10, 7.6, 0), about(-10, 2.8, 0)],
    });
    expect(cottage?.accepted).toBeUndefined();
  });

  it("has no candidate in the stair opening, which is all walls", () => {
    expect(probe(A)[1]?.nearest).toBeUndefined();
    expect(scene.cells[1]?.surfaces.map((surface) => surface.class)).toEqual(Array(4).fill("wall"));
  });

  it("finds the cellar's floor nearest at A, and a wall where the write-up has the ramp", () => {
    expect(probe(A)[2]?.nearest).toMatchObject({
      surface: { id: 0x18 },
      distance: near(1.0593),
      gap: near(0.5793),
      insideEdges: true,
    });
    const surfaces = scene.cells[2]?.surfaces ?? [];
    expect(surfaces[8]?.local.plane).toEqual({ normal: about(1, 0, 0), d: near(11.6) });
    expect([surfaces[0x18]?.vertices[0]?.z, surfaces[0x20]?.vertices[0]?.z]).toEqual([
      near(90.95),
      near(93.8),
    ]);
  });

  it("has the ramp only in the capture, with A, B and the foot sphere all resting on it", () => {
    const { walkable, to } = resolveAt(376);
    const { plane } = walkable;
    expect(transformDirection(scene.cells[2]?.inverse ?? [], plane.normal)).toEqual(about(0, -0.719, 0.695));
    expect([slopeOf(plane), standsOn(plane)]).toEqual([expect.closeTo(46, 1), true]);
    const centres = [A, B, ...moverSpheres(to, 0.48).map(({ centre }) => centre)];
    expect(centres.map((centre) => distanceToPlane(plane, centre))).toEqual(Array(3).fill(near(0.48)));
  });

  it("names the shell's underside at tick 1183, but only once the shell is placed", () => {
    const resolve = resolveAt(1183);
    expect(explainBlock(scene, resolve)).toEqual({
      summary: expect.stringContaining("one object is not placed yet"),
    });
    const geometry = events.filter(isGeometry);
    const placed = buildScene([...geometry, placeObject({ object: SHELL, asCell: 0xa9b40147 }, geometry)]);
    expect(explainBlock(placed, resolve)?.blocker).toMatchObject({
      surface: { id: 0, class: "ceiling", owner: { id: SHELL } },
      sphere: { part: "head" },
      clearance: near(0.061),
    });
    expect(explainBlock(placed, resolveAt(376))).toBeUndefined();
  });
});
