import { formatId, formatPolygonId, NO_CELL } from "@dreamscope/core";
import { formatOwner, translationOf, yawOf } from "@dreamscope/geometry";
import { ArrowRight, Move, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { useMoment, useView } from "../../bindings/use-studio";
import { Disclosure } from "../../ui/Disclosure";
import { formatCount, formatVec, plural } from "../../ui/format";
import { ClassTag } from "./ClassTag";
import styles from "./cells.module.css";
import { moverOf } from "./mover";
import type { CellRow } from "./rows";

function MoverIsHere({ cell }: { cell: number }): ReactElement | null {
  const selected = useView((view) => view.entity);
  const isHere = useMoment(({ world }) => moverOf(world, selected)?.body?.place.cell === cell);
  return isHere ? <span className={`badge ${styles.here}`}>body</span> : null;
}

export function CellRowView({ row }: { row: CellRow }): ReactElement {
  switch (row.kind) {
    case "heading":
      return (
        <>
          <span className="heading grow">{row.title}</span>
          <span className="mono muted">{formatCount(row.count)}</span>
        </>
      );
    case "solid": {
      const { id, kind, name, surfaces, flawed } = row.solid;
      return (
        <>
          <Disclosure open={row.open} />
          <span className="mono">{formatOwner(row.solid)}</span>
          {(kind === "cell" || kind === "terrain") && <MoverIsHere cell={id} />}
          {name && <span className="truncate">{name}</span>}
          <span className={`truncate grow ${styles.end} ${flawed.length > 0 ? "warn" : "muted"}`}>
            {flawed.length > 0 ? `${flawed.length} flagged` : plural(surfaces.length, "polygon")}
          </span>
        </>
      );
    }
    case "portal": {
      const outdoors = row.portal.to === NO_CELL;
      return (
        <>
          <ArrowRight className={`${styles.indent} ${styles.portal}`} aria-label="Portal to" />
          <span className="mono muted">{outdoors ? "outdoors" : formatId(row.portal.to)}</span>
          {!outdoors && row.lacksDump && <span className={`muted grow ${styles.end}`}>no dump</span>}
        </>
      );
    }
    case "placement":
      return (
        <>
          <Move className={`muted ${styles.indent}`} aria-label="Move from" />
          <span className="mono muted truncate">
            {formatVec(translationOf(row.solid.transform), 1)} {yawOf(row.solid.transform)}°
          </span>
        </>
      );
    case "flawed":
      return (
        <>
          <TriangleAlert className={`warn ${styles.indent}`} aria-label="Flagged" />
          <span className="mono">{formatPolygonId(row.id)}</span>
          <span
            className={`warn truncate grow ${styles.end}`}
            title={`This polygon ${row.flaw}, so it is left out.`}
          >
            {row.flaw}
          </span>
        </>
      );
    case "polygon":
      return (
        <>
          <span className={`mono grow ${styles.indent}`}>{formatPolygonId(row.surface.id)}</span>
          <ClassTag of={row.surface.class} />
        </>
      );
    case "unplaced":
      return (
        <>
          <TriangleAlert className="warn" />
          <span className="mono grow">{formatId(row.object)}</span>
          <span className="link">Place…</span>
        </>
      );
  }
}
