// Dumps are see-through, and a face is filled only on the side that it faces. A cell's faces look inwards, so a room
// is open towards the camera, and the floor above does not hide the cellar below.

import { dot, length, subtract, type Vec3 } from "@dreamscope/core";
import {
  type Bounds,
  centroidOf,
  distanceToBounds,
  type PolygonClass,
  type Solid,
  type Surface,
} from "@dreamscope/geometry";
import { BufferAttribute, BufferGeometry, type Color } from "three";
import { edgePositions, frontOf, type SolidMesh, seamsOf, solidMesh } from "../../../scene/meshes/solid-mesh";
import { classToken } from "../ClassTag";
import { surfacesOf } from "../geometry";

const FILL: Record<PolygonClass, number> = {
  walkable: 0.24,
  steep: 0.24,
  wall: 0.17,
  ceiling: 0.1,
  portal: 0.12,
};
const EDGE = { front: 0.75, back: 0.16, seam: 0.14, portal: 0.7 };
/** A shell wraps its cells, and must not cover them. */
const SHELL_STRENGTH = 0.35;
/** Fading more polygons than this is put off until the camera has moved by a tenth of its distance. */
const FEW_POLYGONS = 2000;

interface Face {
  readonly surface: Surface;
  readonly front: Vec3;
  readonly middle: Vec3;
  /** From the middle to the furthest corner. */
  readonly reach: number;
  readonly seams: readonly boolean[];
  readonly strength: number;
}

/** Whether the object is a building's shell: the middle of the cell is within its box, and it is much the wider. */
function isShellOf(object: Solid, { cell, bounds }: Solid): boolean {
  if (!bounds || !object.bounds) return false;
  const widthOf = ({ min, max }: Bounds): number => Math.hypot(max.x - min.x, max.y - min.y);
  const middle = { ...centroidOf([bounds.min, bounds.max]), cell };
  return distanceToBounds(object, middle) === 0 && widthOf(object.bounds) > 1.5 * widthOf(bounds);
}

function facesOf(solid: Solid, isShell: boolean): Face[] {
  const seams = seamsOf(solid);
  return surfacesOf(solid).map((surface, index) => {
    const middle = centroidOf(surface.vertices);
    return {
      surface,
      front: frontOf(solid, surface),
      middle,
      reach: Math.max(...surface.vertices.map((vertex) => length(subtract(vertex, middle)))),
      seams: seams[index] ?? [],
      strength: isShell ? SHELL_STRENGTH : 1,
    };
  });
}

const withColours = (positions: Float32Array): BufferGeometry =>
  new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("color", new BufferAttribute(new Float32Array((positions.length / 3) * 4), 4));

/** The faces and edges of one landblock's dumps. */
export class SeeThroughSolids {
  readonly mesh: SolidMesh;
  readonly fills: BufferGeometry;
  readonly edges: BufferGeometry;
  /** Their ids. */
  readonly shells: ReadonlySet<number>;
  private readonly faces: readonly Face[];
  private fadedFor: Vec3 | undefined;

  constructor(
    solids: readonly Solid[],
    private readonly colourOf: (token: string) => Color,
  ) {
    const cells = solids.filter(({ kind }) => kind === "cell");
    const shells = solids.filter(
      (solid) => solid.kind === "object" && cells.some((cell) => isShellOf(solid, cell)),
    );
    this.shells = new Set(shells.map(({ id }) => id));
    this.faces = solids.flatMap((solid) => facesOf(solid, this.shells.has(solid.id)));
    this.mesh = solidMesh(solids, surfacesOf);
    this.fills = withColours(this.mesh.positions);
    this.edges = withColours(edgePositions(this.faces.map(({ surface }) => surface)));
  }

  /** What is far from the camera's target fades, so that a close look is not crossed by the whole building. */
  fade(eye: Vec3, target: Vec3): void {
    const distance = length(subtract(eye, target));
    const slack = this.faces.length > FEW_POLYGONS ? distance / 10 : 0;
    if (this.fadedFor && length(subtract(eye, this.fadedFor)) < slack) return;
    this.fadedFor = eye;
    const [fills, edges] = [this.fills.getAttribute("color"), this.edges.getAttribute("color")];
    let [corner, end] = [0, 0];
    for (const { surface, front, middle, reach, seams, strength } of this.faces) {
      const { r, g, b } = this.colourOf(classToken(surface.class));
      const away = (length(subtract(target, middle)) - reach) / (0.4 * distance);
      const opacity = strength * Math.min(Math.max(1.3 - away, 0.25), 1);
      const inFront = dot(subtract(eye, middle), front) > 0;
      for (let left = 3 * (surface.vertices.length - 2); left > 0; left--)
        fills.setXYZW(corner++, r, g, b, FILL[surface.class] * opacity);
      for (let edge = 0; edge < surface.vertices.length; edge++) {
        const own = inFront ? (seams[edge] ? EDGE.seam : EDGE.front) : seams[edge] ? 0 : EDGE.back;
        const alpha = (surface.class === "portal" ? EDGE.portal : own) * opacity;
        edges.setXYZW(end++, r, g, b, alpha).setXYZW(end++, r, g, b, alpha);
      }
    }
    fills.needsUpdate = true;
    edges.needsUpdate = true;
  }

  dispose(): void {
    this.fills.dispose();
    this.edges.dispose();
  }
}
