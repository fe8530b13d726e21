// A landblock as a handful of meshes, however many cells and objects it has. Dumps are left to the Cells layer.
import { isIndoors, NO_CELL } from "@dreamscope/core";
import {
  type EntityShape,
  type Landblock,
  type ObstacleShape,
  type Owner,
  roundsOf,
  type Solid,
  solidOf,
} from "@dreamscope/geometry";
import {
  edgePositions,
  openingsOf,
  type SolidMesh,
  seamsOf,
  solidMesh,
} from "../../../scene/meshes/solid-mesh";
import { paintCoordinate } from "../paints";
import { type Building, buildingsOf } from "./buildings";
import { roundSolid } from "./round-shapes";

export interface WorldMesh extends SolidMesh {
  /** For each vertex, where its colour is in the texture of paints. */
  readonly uvs: Float32Array;
}

export interface Outdoors {
  readonly isDungeon: boolean;
  /** Whether the game's data has this landblock at all. */
  readonly isKnown: boolean;
  /** Terrain, and the objects that stand on it. */
  readonly ground: WorldMesh;
  readonly shells: WorldMesh;
  readonly rounds: WorldMesh;
  readonly terrainEdges: Float32Array;
  readonly problems: readonly string[];
}

export interface Indoors {
  /** Cells, and the objects that stand in them. */
  readonly rooms: WorldMesh;
  readonly rounds: WorldMesh;
  readonly portals: WorldMesh;
  readonly edges: Float32Array;
  readonly portalEdges: Float32Array;
  /** A dungeon has none. */
  readonly buildings: readonly Building[];
}

export interface DrawnShape extends Pick<EntityShape, "moverSpheres" | "height"> {
  /** In the entity's own frame. */
  readonly obstacle: WorldMesh;
  /** The same, for the probe and the likely blocker. */
  readonly collision: ObstacleShape;
}

/** The files may place a model whose dump the recording has, and that solid is not among the dumps. */
export const isBeyondDumps = ({ source, instance }: Solid): boolean =>
  source !== "dump" || instance !== undefined;

function worldMesh(...given: Parameters<typeof solidMesh>): WorldMesh {
  const mesh = solidMesh(...given);
  const uvs = new Float32Array(2 * mesh.classes.length);
  for (const { owner, start, end } of mesh.parts) {
    for (let vertex = 3 * start; vertex < 3 * end; vertex++) {
      uvs[2 * vertex] = paintCoordinate(owner.kind, mesh.classes[vertex] ?? 0);
      uvs[2 * vertex + 1] = mesh.wet[vertex] ?? 0;
    }
  }
  return { ...mesh, uvs };
}

const roundsMesh = ({ roundObstacles }: Landblock, indoors: boolean): WorldMesh =>
  worldMesh(roundObstacles.filter(({ owner }) => isIndoors(owner.cell) === indoors).map(roundSolid));

export function outdoorsOf(landblock: Landblock): Outdoors {
  const { terrain, cells, isDungeon, problems } = landblock;
  const objects = landblock.objects.filter((solid) => isBeyondDumps(solid) && !isIndoors(solid.cell));
  return {
    isDungeon,
    isKnown: [...terrain, ...cells].some(({ source }) => source === "game-data"),
    ground: worldMesh([...terrain, ...objects.filter(({ isBuilding }) => !isBuilding)]),
    shells: worldMesh(objects.filter(({ isBuilding }) => isBuilding)),
    rounds: roundsMesh(landblock, false),
    terrainEdges: edgePositions(terrain.flatMap(({ surfaces }) => surfaces)),
    problems,
  };
}

export function indoorsOf(landblock: Landblock): Indoors {
  const solids = [...landblock.cells, ...landblock.objects].filter(
    (solid) => isBeyondDumps(solid) && isIndoors(solid.cell),
  );
  return {
    rooms: worldMesh(solids),
    rounds: roundsMesh(landblock, true),
    portals: worldMesh(solids, openingsOf),
    edges: edgePositions(
      solids.flatMap(({ surfaces }) => surfaces),
      solids.flatMap(seamsOf),
    ),
    portalEdges: edgePositions(solids.flatMap(openingsOf)),
    buildings: landblock.isDungeon ? [] : buildingsOf(landblock),
  };
}

export function drawnShapeOf(setup: number, { obstacle, moverSpheres, height }: EntityShape): DrawnShape {
  const owner: Owner = { kind: "object", id: setup, cell: NO_CELL };
  const solids = [
    ...obstacle.parts.map(({ polygons, transform }) => solidOf(owner, "game-data", polygons, transform)),
    ...roundsOf(obstacle).map((round) => roundSolid({ ...round, owner })),
  ];
  return { obstacle: worldMesh(solids), collision: obstacle, moverSpheres, height };
}
