import { add, cross, formatPolygonId, type Place, scale, type Vec3 } from "@dreamscope/core";
import { centroidOf, type Probe, pointInLandblock, projectOnPlane, solidsOf, UP } from "@dreamscope/geometry";
import { distinctUntilChanged } from "rxjs";
import { moment$ } from "../../../engine/moment";
import { session$ } from "../../../engine/session";
import { changeView, view$ } from "../../../engine/view";
import { cornersOf, placesIn } from "../../../panels/cells/framing";
import { geometryOf } from "../../../panels/cells/geometry";
import {
  focusOf,
  isProbing,
  type PlacedSphere,
  probedSphere,
  probesOf,
  sphereAt,
} from "../../../panels/probe/sphere";
import { formatMetres, formatVec } from "../../../ui/format";
import { framePlaces } from "../../camera/requests";
import { type Pen, shifted } from "../../paint/pen";
import type { Layer, Stage } from "../layer";

const COLOUR = "probe";

interface Reading {
  readonly sphere: PlacedSphere;
  readonly probes: readonly Probe[];
  readonly focus: Probe;
  readonly centre: Place;
}

function read({ session, moment, view }: Pick<Stage, "session" | "moment" | "view">): Reading | undefined {
  const sphere = isProbing(view) && probedSphere(view, moment.world);
  const probes = sphere ? probesOf(geometryOf(session), sphere) : [];
  const focus = focusOf(probes, view.polygon);
  return sphere && focus
    ? { sphere, probes, focus, centre: { ...focus.world, cell: focus.solid.cell } }
    : undefined;
}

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

  pen.polygon(cornersOf(surface), { colour: verdict, opacity: 0.16 });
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

export function lookAtProbes(): void {
  const reading =
    session$.value && read({ session: session$.value, moment: moment$.value, view: view$.value });
  if (!reading) return;
  // From above and along the crossed edge, both the gap and the way outside are seen at full length.
  const inward = reading.focus.nearest?.crossed?.normal;
  framePlaces(
    placesOf(reading),
    inward && add(cross(inward, UP), add(scale(inward, -0.35), scale(UP, 0.45))),
  );
}

export const probe: Layer = {
  id: "probe",
  label: "Probe",
  applies: (session) => solidsOf(geometryOf(session)).length > 0,
  changes: view$.pipe(distinctUntilChanged((a, b) => a.panels.bottom === b.panels.bottom)),
  paint(pen, stage) {
    const reading = read(stage);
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
    pen.sphere(centre, sphere.radius, { colour: COLOUR });
    pen.mark(centre, { colour: COLOUR, size: 5 });
    pen.target(centre, {
      describe: () => ["Probe", formatVec(centre, 4), "Drag to move it"],
      drag: (to) => changeView({ probe: sphereAt(pointInLandblock(centre.cell, to), sphere) }),
    });
  },
  selection(stage) {
    const reading = stage.view.probe && read(stage);
    return reading ? placesOf(reading) : [];
  },
};
