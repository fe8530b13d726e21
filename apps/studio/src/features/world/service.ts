import type { Place } from "@dreamscope/core";
import { type Scene, type Solid, sceneToProbe, solidsOf } from "@dreamscope/geometry";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import { setWorld, shownGeometry } from "./worker/geometry";
import {
  type DrawnShape,
  drawnShapeOf,
  type Indoors,
  indoorsOf,
  isBeyondDumps,
  type Outdoors,
  outdoorsOf,
} from "./worker/meshes";

export { hasWorld, ownGeometry, shownGeometry } from "./worker/geometry";

/** What the page lacks of a scene, as it has the dumps already. */
export interface SceneBeyondDumps extends Omit<Scene, "unplaced"> {
  /** The dumped objects that the game's data does not place either. */
  readonly unplaced: readonly number[];
}

const beyondDumps = ({ cells, objects, terrain, roundObstacles, unplaced }: Scene): SceneBeyondDumps => ({
  cells: cells.filter(isBeyondDumps),
  objects: objects.filter(isBeyondDumps),
  terrain,
  roundObstacles,
  unplaced: unplaced.map(({ object }) => object),
});

async function landblockAt(run: Run, id: number) {
  const landblock = await (await shownGeometry(run)).landblock(id);
  await yieldToEventLoop();
  return landblock;
}

const worldOutdoors = async (run: Run, id: number): Promise<Outdoors> =>
  outdoorsOf(await landblockAt(run, id));

const worldIndoors = async (run: Run, id: number): Promise<Indoors> => indoorsOf(await landblockAt(run, id));

/** Null where the game's data does not hold the setup. */
async function worldShape(run: Run, setup: number, scale: number): Promise<DrawnShape | null> {
  const shape = await (await shownGeometry(run)).shapeOf({ setup, scale });
  return shape ? drawnShapeOf(setup, shape) : null;
}

const worldNear = async (run: Run, place: Place, reach: number): Promise<SceneBeyondDumps> =>
  beyondDumps(await (await shownGeometry(run)).near(place, reach));

const worldToProbe = async (run: Run, centre: Place, radius: number): Promise<SceneBeyondDumps> =>
  beyondDumps(await sceneToProbe(await shownGeometry(run), { centre, radius }));

/** Null where there is none, or it is a dump. */
async function worldSolid(run: Run, landblock: number, id: number, instance?: number): Promise<Solid | null> {
  const solids = solidsOf(await landblockAt(run, landblock)).filter(isBeyondDumps);
  return solids.find((solid) => solid.id === id && solid.instance === instance) ?? null;
}

export const services = {
  setWorld,
  worldOutdoors,
  worldIndoors,
  worldShape,
  worldNear,
  worldToProbe,
  worldSolid,
};
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
