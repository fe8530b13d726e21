import { moverOf } from "@dreamscope/analysis";
import { distanceBetween, type Entity, formatId, nameOf, type Place, shownPlaceOf } from "@dreamscope/core";
import { buildScene, type Scene } from "@dreamscope/geometry";
import { selectEntity } from "../../../engine/view";
import type { Lineup } from "../../../panels/compare/outcome";
import { wish$ } from "../../../panels/compare/second-run";
import { type Twin, twin$ } from "../../../panels/compare/twin";
import { formatCount, formatMetres } from "../../../ui/format";
import { type Pen, shifted } from "../../paint/pen";
import type { Layer, Stage } from "../layer";

const colour = "run-b";
/** Larger than a body, so that it shows around its twin and around the server's ghost. */
const SHELL = { radius: 0.7, height: 2.2 };
/** Nearer than this to its twin, a ghost needs no line to say whose it is. */
const APART = 0.25;

function paintEntity(pen: Pen, stage: Stage, twin: Twin, entity: Entity, place: Place): void {
  const guid = twin.lineup.matching.inA(entity.guid);
  const ofA = guid && stage.moment.world.entities.get(guid);
  const placeOfA = ofA && shownPlaceOf(ofA);
  const gap = placeOfA && pen.shows(placeOfA) ? distanceBetween(placeOfA, place) : undefined;
  const isSelected = guid !== undefined && guid === stage.view.entity;
  const agrees = gap !== undefined && gap <= twin.lineup.tolerance;
  const name = nameOf(entity, twin.world) ?? formatId(entity.guid);
  const standing =
    gap === undefined
      ? "not here in A"
      : agrees
        ? "same place"
        : `${formatMetres(gap, gap < 0.1 ? 3 : 2)} from A`;
  pen.body(place, {
    colour,
    ghost: true,
    ...SHELL,
    rotation: entity.body?.rotation,
    opacity: agrees ? 0.35 : 1,
  });
  if (agrees) return;
  if (placeOfA && gap !== undefined && gap > APART)
    pen.line(placeOfA, place, { colour, dashed: true, onTop: true });
  const describe = (): string[] => [`${name} in run B`, `frame ${formatCount(twin.frame)}`, standing];
  pen.target(place, { describe, select: () => selectEntity(guid ?? entity.guid) }, SHELL.height);
  if (isSelected) {
    pen.label(place, `B · ${standing}`, { colour, priority: 60, below: true });
    pen.path([place, ...(entity.queue?.waypoints ?? [])], { colour, opacity: 0.6 });
  } else if (gap === undefined) pen.label(shifted(place, 0, 0, SHELL.height), `B · ${name}`, { colour });
}

const scenes = new WeakMap<Lineup, Scene>();

/** B's foot sphere, which a debugger log has even though it has no entity. */
function sphereOf({ lineup, world }: Twin, { session }: Stage): { centre?: Place; radius?: number } {
  const { resolve, query } = lineup.run.directory.types;
  if (!resolve && !query) return {};
  const scene = scenes.get(lineup) ?? buildScene([...lineup.run.geometry, ...session.geometry]);
  scenes.set(lineup, scene);
  return moverOf(world, scene);
}

function paint(pen: Pen, stage: Stage): void {
  const twin = twin$.value;
  if (!twin) return;
  for (const entity of twin.world.entities.values()) {
    const place = shownPlaceOf(entity);
    if (place && pen.shows(place)) paintEntity(pen, stage, twin, entity, place);
  }
  const { centre, radius } = sphereOf(twin, stage);
  if (centre && radius) {
    pen.sphere(centre, radius, { colour });
    pen.label(centre, "B · sphere", { colour, priority: 40 });
  }
}

function selection(stage: Stage): Place[] {
  const twin = twin$.value;
  const guid = stage.view.entity && twin?.lineup.matching.inB(stage.view.entity);
  const entity = guid && twin?.world.entities.get(guid);
  return [entity && shownPlaceOf(entity), twin && sphereOf(twin, stage).centre].flatMap(
    (place) => place || [],
  );
}

export const ghostLayer: Layer = {
  id: "ghost",
  label: "Run B",
  applies: () => wish$.value !== null,
  changes: twin$,
  paint,
  selection,
  legend: [{ label: "Run B", colour, shape: "ghost" }],
};
