import { type EventOf, formatId, formatPolygonId } from "@dreamscope/core";
import { FLOOR_Z, type RecheckedFigure, recheckQuery } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { FrameLink } from "../../bindings/FrameLink";
import { useStudio } from "../../bindings/use-studio";
import { polygonRef } from "../../scene/layers/polygon-target";
import { formatPartialVec } from "../../ui/format";
import { useGeometry } from "../cells";
import styles from "./probe.module.css";
import { inLandblock, linkable } from "./sphere";

type Query = EventOf<"query">;

const HEADS = ["Candidate", "Polygon", "Distance", "Gap", "Overlaps", "Inside edges"];

function Side({
  rows,
  side,
}: {
  rows: readonly RecheckedFigure[];
  side: "recorded" | "ours";
}): ReactElement[] {
  return rows.map((row) => (
    <td key={row.label} className={row[side] === undefined ? "muted" : `mono ${row.disagrees ? "bad" : ""}`}>
      {row[side] ?? "–"}
      {row.disagrees && side === "ours" && " ≠"}
    </td>
  ));
}

function QueryRows({ query }: { query: Query }): ReactElement {
  const studio = useStudio();
  const recheck = recheckQuery(useGeometry(), query);
  const disagrees = recheck?.rows.some((row) => row.disagrees);
  const comparable = recheck?.rows.some((row) => row.recorded !== undefined);
  function takeSphere(): void {
    if (!recheck || query.radius === undefined) return;
    const { solid, world, nearest } = recheck.probe;
    const airborne = (query.allowance ?? FLOOR_Z) < FLOOR_Z / 2;
    studio.view.change({
      probe: linkable(inLandblock(studio, { centre: world, radius: query.radius, airborne }, solid.cell)),
      polygon: nearest && polygonRef(nearest.surface),
    });
  }
  return (
    <tbody aria-label={`Query in ${query.cell ? formatId(query.cell) : "an unnamed cell"}`}>
      <tr>
        <th scope="row">
          cell <span className="mono">{query.cell ? formatId(query.cell) : "unknown"}</span>
        </th>
        <td className="mono">{formatPartialVec(query.centre, 4)}</td>
        <td>{query.provenance}</td>
        {recheck ? (
          <Side rows={recheck.rows} side="recorded" />
        ) : (
          <td colSpan={HEADS.length} className="muted">
            {query.polygon !== undefined && `Polygon ${formatPolygonId(query.polygon)}. `}
            Checking it takes its cell's dump, a whole centre and a radius.
          </td>
        )}
      </tr>
      {recheck && (
        <tr>
          <td className={disagrees ? "bad" : comparable ? "good" : "muted"}>
            {disagrees ? "Disagrees" : comparable ? "Agrees" : "Gives no verdict"}
          </td>
          <td>
            <span className="row">
              <FrameLink frame={query.frame} />
              <button type="button" className="link" onClick={takeSphere}>
                Probe this sphere
              </button>
            </span>
          </td>
          <td>ours</td>
          <Side rows={recheck.rows} side="ours" />
        </tr>
      )}
    </tbody>
  );
}

/** The client's newest query in each cell, beside our answer for the very sphere that it used. */
export function LoggedQueries({ queries }: { queries: readonly Query[] }): ReactElement {
  if (queries.length === 0)
    return <p className="empty">The client has logged no walkable query by this frame.</p>;
  return (
    <table className={styles.table} aria-label="The client's own queries">
      <thead>
        <tr>
          {["The client's query", "Local centre", "Verdict", ...HEADS].map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      {queries.map((query) => (
        <QueryRows key={query.cell ?? 0} query={query} />
      ))}
    </table>
  );
}
