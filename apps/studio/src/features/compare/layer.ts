import { moverOf } from "@dreamscope/analysis";
import { distanceBetween, type Entity, formatId, nameOf, type Place, shownPlaceOf } from "@dreamscope/core";
import { buildScene, type Scene } from "@dreamscope/geometry";
import type { Studio } from "../../model/studio";
import type { Layer, LayerContext } from "../../scene/layers/layer";
import { type Pen, shifted } from "../../scene/paint/pen";
import { formatCount, formatMetres } from "../../ui/format";
import type { Lineup } from "./outcome";
import { ComparisonRequest } from "./request";
import { RunBFollower, type RunBMoment } from "./run-b-follower";

const colour = "run-b";
/** Larger than a body, so that it shows around run A's body and around the server's ghost. */
const SHELL = { radius: 0.7, height: 2.2 };
/** Nearer than this to run A's body, a ghost needs no line to say whose it is. */
const APART = 0.25;

function paintEntity(pen: Pen, context: LayerContext, runB: RunBMoment, entity: Entity, place: Place): void {
  const guid = runB.lineup.matching.inA(entity.guid);
  const ofA = guid && context.moment.world.entities.get(guid);
  const placeOfA = ofA && shownPlaceOf(ofA);
  const gap = placeOfA && pen.shows(placeOfA) ? distanceBetween(placeOfA, place) : undefined;
  const isSelected = guid !== undefined && guid === context.view.entity;
  const agrees = gap !== undefined && gap <= runB.lineup.tolerance;
  const name = nameOf(entity, runB.world) ?? formatId(entity.guid);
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
  const describe = (): string[] => [`${name} in run B`, `frame ${formatCount(runB.frame)}`, standing];
  pen.target(
    place,
    { describe, select: () => context.studio.view.selectEntity(guid ?? entity.guid) },
    SHELL.height,
  );
  if (isSelected) {
    pen.label(place, `B · ${standing}`, { colour, priority: 60, below: true });
    pen.path([place, ...(entity.queue?.waypoints ?? [])], { colour, opacity: 0.6 });
  } else if (gap === undefined) pen.label(shifted(place, 0, 0, SHELL.height), `B · ${name}`, { colour });
}

const scenes = new WeakMap<Lineup, Scene>();

/** B's foot sphere, which a debugger log has even though it has no entity. */
function sphereOf(
  { lineup, world }: RunBMoment,
  { recording }: LayerContext,
): { centre?: Place; radius?: number } {
  const { resolve, query } = lineup.run.directory.types;
  if (!resolve && !query) return {};
  const scene = scenes.get(lineup) ?? buildScene([...lineup.run.geometry, ...recording.geometry]);
  scenes.set(lineup, scene);
  return moverOf(world, scene);
}

function paint(pen: Pen, context: LayerContext): void {
  const runB = context.studio.state(RunBFollower).runB$.value;
  if (!runB) return;
  for (const entity of runB.world.entities.values()) {
    const place = shownPlaceOf(entity);
    if (place && pen.shows(place)) paintEntity(pen, context, runB, entity, place);
  }
  const { centre, radius } = sphereOf(runB, context);
  if (centre && radius) {
    pen.sphere(centre, radius, { colour });
    pen.label(centre, "B · sphere", { colour, priority: 40 });
  }
}

function selection(context: LayerContext): Place[] {
  const runB = context.studio.state(RunBFollower).runB$.value;
  const guid = context.view.entity && runB?.lineup.matching.inB(context.view.entity);
  const entity = guid && runB?.world.entities.get(guid);
  return [entity && shownPlaceOf(entity), runB && sphereOf(runB, context).centre].flatMap(
    (place) => place || [],
  );
}

export const runBLayer = (studio: Studio): Layer => ({
  id: "ghost",
  label: "Run B",
  applies: () => studio.state(ComparisonRequest).requestedComparison$.value !== null,
  changes: studio.state(RunBFollower).runB$,
  paint,
  selection,
  legend: [{ label: "Run B", colour, shape: "ghost" }],
});
