import { formatPolygonId, landblockOf, NO_CELL } from "@dreamscope/core";
import { describeOwner, formatOwner, type Probe } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { useStudio, useView } from "../../bindings/use-studio";
import { formatMetres, formatVec } from "../../ui/format";
import { selectSurface } from "../cells";
import { PinButton } from "../links";
import { solidKeyOf } from "../world";
import styles from "./probe.module.css";
import { focusOf, linkable, type PlacedSphere } from "./sphere";

const HEADS = ["", "Local centre", "World centre", "Nearest", "Distance", "Gap", "Overlaps", "Outside edges"];

function ProbeRows({
  probe,
  sphere,
  focused,
}: {
  probe: Probe;
  sphere: PlacedSphere;
  focused: boolean;
}): ReactElement {
  const studio = useStudio();
  const { solid, local, world, nearest, accepted, verdict } = probe;
  // A pin's sphere is read in the solid's own landblock, or names the solid only within that of the sphere.
  const isInLandblock =
    sphere.centre.cell === NO_CELL || landblockOf(sphere.centre.cell) === landblockOf(solid.cell);
  // A probe's pin holds at any frame, and an entity comes and goes.
  const pinnable = isInLandblock && solid.kind !== "entity";
  const figure = (label: string, path: string, text: string): ReactElement => (
    <td className="mono" data-pinnable>
      {text}
      {pinnable && (
        <PinButton
          subject={{ kind: "probe", sphere: linkable(sphere) }}
          path={`${formatOwner(solid)}.${path}`}
          label={`${label} in ${describeOwner(solid)}`}
        />
      )}
    </td>
  );
  return (
    <tbody data-focused={focused} aria-label={describeOwner(solid)}>
      <tr>
        <th scope="row">
          <button
            type="button"
            aria-pressed={focused}
            disabled={!nearest}
            title="Draw its figures in the scene"
            onClick={() => selectSurface(studio, nearest?.surface)}
          >
            {solid.name ?? solid.kind} <span className="mono">{formatOwner(solid)}</span>
          </button>
        </th>
        {figure("the local centre", "local", formatVec(local, 4))}
        <td className="mono muted">{formatVec(world, 3)}</td>
        {nearest ? (
          <>
            {figure("the nearest polygon", "nearest.polygon", formatPolygonId(nearest.surface.id))}
            {figure("the distance", "nearest.distance", formatMetres(nearest.distance, 4))}
            {figure("the gap", "nearest.gap", formatMetres(nearest.gap, 4))}
            {figure("the overlap", "nearest.overlapsSphere", nearest.overlapsSphere ? "yes" : "no")}
            {nearest.crossed
              ? figure(
                  "the distance outside",
                  "nearest.outside",
                  `${formatMetres(nearest.crossed.outside, 4)}, edge ${nearest.crossed.index}`,
                )
              : figure("the edge test", "nearest.insideEdges", "inside")}
          </>
        ) : (
          <td colSpan={5} className="muted">
            none
          </td>
        )}
      </tr>
      <tr>
        <td colSpan={HEADS.length} className={`${styles.verdict} ${accepted ? "good" : "muted"}`}>
          {verdict}
        </td>
      </tr>
    </tbody>
  );
}

export function ProbeTable({
  probes,
  sphere,
}: {
  probes: readonly Probe[];
  sphere: PlacedSphere;
}): ReactElement {
  const focus = focusOf(
    probes,
    useView((view) => view.polygon),
  );
  return (
    <table className={styles.table} aria-label="Walkable query">
      <thead>
        <tr>
          {HEADS.map((head) => (
            <th key={head}>{head || "Walkable query"}</th>
          ))}
        </tr>
      </thead>
      {probes.map((probe) => (
        <ProbeRows key={solidKeyOf(probe.solid)} probe={probe} sphere={sphere} focused={probe === focus} />
      ))}
    </table>
  );
}
