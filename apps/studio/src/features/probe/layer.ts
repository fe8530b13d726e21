import { add, cross, formatPolygonId, type Place, scale, type Vec3 } from "@dreamscope/core";
import { centroidOf, pointInLandblock, projectOnPlane, solidsOf, UP } from "@dreamscope/geometry";
import { lazy } from "react";
import { distinctUntilChanged } from "rxjs";
import type { Studio } from "../../model/studio";
import type { Layer } from "../../scene/layers/layer";
import { type Pen, shifted } from "../../scene/paint/pen";
import { SceneState } from "../../scene/scene-state";
import { formatMetres, formatVec } from "../../ui/format";
import { cornersOf, dumpsOf, placesIn } from "../cells";
import { worldOf } from "../world";
import { type Reading, readProbes } from "./reading";
import { sphereAt } from "./sphere";

const COLOUR = "probe";

function paintFigures(pen: Pen, { focus, sphere, centre }: Reading): void {
  const { nearest, accepted } = focus;
  if (!nearest) return;
  const { surface, distance, gap, dropped, crossed, overlapsSphere } = nearest;
  const at = (point: Vec3): Place => ({ ...point, cell: centre.cell });
  const caption = (from: Vec3, to: Vec3, text: string, colour: string, below = false): void =>
    pen.label(at(centroidOf([from, to])), text, { colour, priority: 120, below });
  const isAccepted = accepted === surface;
  const verdict = isAccepted ? "good" : COLOUR;
  const foot = projectOnPlane(surface.plane, centre);
  const rim = add(centre, scale(surface.plane.normal, -Math.sign(distance) * sphere.radius));

  pen.path(cornersOf(surface), { colour: verdict, width: 2 }, true);
  pen.label(
    at(centroidOf(surface.vertices)),
    `${formatPolygonId(surface.id)} ${isAccepted ? "accepted" : "refused"}`,
    { colour: verdict, priority: 115 },
  );
  if (accepted && !isAccepted) pen.path(cornersOf(accepted), { colour: "good", width: 2 }, true);

  pen.line(centre, at(foot), { colour: COLOUR, width: 1.5, onTop: true });
  pen.line(at(rim), at(foot), { colour: overlapsSphere ? "good" : "warn", width: 4, onTop: true });
  caption(centre, centre, `distance ${formatMetres(distance, 3)}`, COLOUR, distance < 0);
  caption(
    rim,
    foot,
    overlapsSphere ? `overlaps by ${formatMetres(-gap, 3)}` : `gap ${formatMetres(gap, 3)}`,
    overlapsSphere ? "good" : "warn",
    distance > 0,
  );

  pen.line(centre, at(dropped), { colour: COLOUR, dashed: true, onTop: true });
  pen.mark(at(dropped), { colour: COLOUR, size: 3, hollow: true });
  if (!crossed) return;
  const onEdge = add(dropped, scale(crossed.normal, crossed.outside));
  pen.line(at(crossed.from), at(crossed.to), { colour: "bad", width: 3, onTop: true });
  pen.line(at(crossed.to), at(onEdge), { colour: "bad", dashed: true, opacity: 0.6 });
  pen.arrow(at(dropped), at(onEdge), { colour: "bad", width: 1.5, onTop: true });
  caption(onEdge, onEdge, `${formatMetres(crossed.outside, 3)} outside edge ${crossed.index}`, "bad");
}

function placesOf({ centre, sphere: { radius }, focus: { nearest } }: Reading): Place[] {
  const crossed = nearest?.crossed;
  const ends = nearest
    ? [nearest.dropped, add(nearest.dropped, scale(crossed?.normal ?? UP, (crossed?.outside ?? 0) + radius))]
    : [];
  return [
    shifted(centre, -radius, -radius, -radius),
    shifted(centre, radius, radius, radius),
    ...placesIn(centre.cell, ends),
  ];
}

export function lookAtProbes(studio: Studio): void {
  const reading =
    studio.recording$.value &&
    readProbes({
      studio,
      recording: studio.recording$.value,
      moment: studio.moment$.value,
      view: studio.view$.value,
    });
  if (!reading) return;
  // From above and along the crossed edge, both the gap and the way outside are seen at full length.
  const inward = reading.focus.nearest?.crossed?.normal;
  studio
    .state(SceneState)
    .framePlaces(
      placesOf(reading),
      inward && add(cross(inward, UP), add(scale(inward, -0.35), scale(UP, 0.45))),
    );
}

export const probe = (studio: Studio): Layer => ({
  id: "probe",
  label: "Probe",
  applies: (recording) => solidsOf(dumpsOf(recording)).length > 0 || worldOf(studio) !== null,
  changes: studio.view$.pipe(distinctUntilChanged((a, b) => a.panels.bottom === b.panels.bottom)),
  Meshes: lazy(() => import("./ProbeMeshes")),
  paint(pen, context) {
    const reading = readProbes(context);
    if (!reading) return;
    const { sphere, probes, centre } = reading;
    for (const { nearest, world, solid } of probes) {
      if (!nearest) continue;
      pen.path(cornersOf(nearest.surface), { colour: COLOUR, opacity: 0.4, dashed: true }, true);
      pen.path(placesIn(solid.cell, [world, nearest.dropped]), {
        colour: COLOUR,
        opacity: 0.4,
        dashed: true,
      });
    }
    paintFigures(pen, reading);
    pen.mark(centre, { colour: COLOUR, size: 5 });
    pen.target(centre, {
      describe: () => ["Probe", formatVec(centre, 4), "Drag to move it"],
      drag: (to) =>
        studio.view.change({
          probe: sphereAt(pointInLandblock(sphere.centre.cell || centre.cell, to), sphere),
        }),
    });
  },
  selection(context) {
    const reading = context.view.probe && readProbes(context);
    return reading ? placesOf(reading) : [];
  },
});
