import { landblockOf, type Place, type World } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import {
  formatOwner,
  type Obstacles,
  PROBE_REACH,
  type Scene,
  type Solid,
  withObstacles,
} from "@dreamscope/geometry";
import { combineLatest, switchMap } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { subjectPlaceOf } from "../../scene/layers/subject";
import { KnownSpaces } from "../../scene/spaces";
import { entityObstacles } from "./entity-obstacles";
import type { SceneBeyondDumps } from "./service";
import { NEAR_REACH, nearKeyOf, probeKeyOf, shapeKeyOf } from "./streamed-world";
import { mayHaveWorld, WorldState, worldOf } from "./world-state";

export const solidKeyOf = (solid: Pick<Solid, "id" | "cell" | "instance">): string =>
  `${landblockOf(solid.cell)}/${formatOwner(solid)}`;

function pickedKeys(polygon: View["polygon"]): string[] {
  if (!polygon) return [];
  const { owner, instance, landblock = owner >>> 16 } = polygon;
  return [[landblock, owner, ...(instance === undefined ? [] : [instance])].join()];
}

/** A town has a few dozen. This bounds what a wild log can cost. */
const MOST_SHAPES = 300;

function shapeKeysIn({ entities }: World): string[] {
  const keys = new Set<string>();
  for (const entity of entities.values()) {
    const key = shapeKeyOf(entity);
    if (key && keys.size < MOST_SHAPES) keys.add(key);
  }
  return [...keys];
}

/** Keeps the geometry about the subject, the picked polygon's and the entities' shapes at hand. It needs no scene on screen. */
export class NearbyWorld extends FeatureState {
  constructor(studio: Studio) {
    super(studio);
    const { world$ } = studio.recordingState(WorldState);
    const spaces = studio.recordingState(KnownSpaces);
    this.own(
      combineLatest([world$, studio.moment$, studio.view$]).subscribe(([world, moment, view]) => {
        if (!world || moment.handle !== studio.recording$.value?.handle) return;
        const place = subjectPlaceOf(moment.world, view.entity);
        if (place) world.near.want([nearKeyOf(place)]);
        world.shapes.want(shapeKeysIn(moment.world));
        world.solids.want(pickedKeys(view.polygon));
      }),
    );
    this.own(
      world$.pipe(switchMap((world) => world?.outdoors.loaded$ ?? [])).subscribe((loaded) => {
        for (const [id, { isKnown, isDungeon }] of loaded) if (isKnown) spaces.isDungeon.set(id, isDungeon);
      }),
    );
  }
}

/** Whether the game's data has the place's landblock, or may yet turn out to. */
export function isWorldKnownAt(studio: Studio, { cell }: Place): boolean {
  const world = worldOf(studio);
  if (!world) return mayHaveWorld(studio);
  if (world.basis === "polygons") return false;
  return world.outdoors.loaded$.value.get(landblockOf(cell))?.isKnown ?? true;
}

function joined(
  dumps: Scene,
  beyond: SceneBeyondDumps | undefined,
  picked: Solid | null | undefined,
  ...entities: Obstacles[]
): Scene {
  if (!beyond && !picked && entities.length === 0) return dumps;
  const withPicked = (kind: Solid["kind"], solids: readonly Solid[] = []): readonly Solid[] =>
    picked?.kind === kind && !solids.some((each) => solidKeyOf(each) === solidKeyOf(picked))
      ? [...solids, picked]
      : solids;
  const scene: Scene = {
    cells: [...dumps.cells, ...withPicked("cell", beyond?.cells)],
    objects: [...dumps.objects, ...withPicked("object", beyond?.objects)],
    terrain: withPicked("terrain", beyond?.terrain),
    roundObstacles: beyond?.roundObstacles ?? [],
    unplaced: dumps.unplaced.filter(({ object }) => beyond?.unplaced.includes(object) ?? true),
  };
  return withObstacles(scene, entities);
}

/** React and the layers keep what they derive by a scene's identity. */
const lastJoined = new WeakMap<object, { parts: Parameters<typeof joined>; scene: Scene }>();

function joinedOnce(holder: object, ...parts: Parameters<typeof joined>): Scene {
  const last = lastJoined.get(holder);
  if (last?.parts.length === parts.length && parts.every((part, index) => part === last.parts[index]))
    return last.scene;
  const scene = joined(...parts);
  lastJoined.set(holder, { parts, scene });
  return scene;
}

/** The dumps, with what the world has about the subject and the solid of the picked polygon. */
export function withNearbyWorld(studio: Studio, dumps: Scene): Scene {
  const world = worldOf(studio);
  if (!world) return dumps;
  const [picked] = world.solids.loaded$.value.values();
  const now = studio.moment$.value.world;
  const place = subjectPlaceOf(now, studio.view$.value.entity);
  const entities = place ? entityObstacles(world, now, place, NEAR_REACH) : [];
  return joinedOnce(world.near, dumps, world.near.newest, picked, ...entities);
}

/** The dumps, with what the world has about the sphere. `worldChanges` tells when that has arrived. */
export function withProbedWorld(studio: Studio, dumps: Scene, centre: Place, radius: number): Scene {
  const world = worldOf(studio);
  if (!world) return dumps;
  world.probed.want([probeKeyOf(centre, radius)]);
  const entities = entityObstacles(world, studio.moment$.value.world, centre, radius + PROBE_REACH);
  return joinedOnce(world.probed, dumps, world.probed.newest, undefined, ...entities);
}
