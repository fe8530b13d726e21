import { formatId, formatPolygonId } from "@dreamscope/core";
import { describeOwner, type Face, type Surface, slopeOf } from "@dreamscope/geometry";
import { Focus, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useStudio } from "../../bindings/use-studio";
import { formatNumber, formatVec } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { ClassTag } from "./ClassTag";
import styles from "./cells.module.css";
import { lookAtSurface } from "./framing";
import { selectSurface, useGeometry } from "./geometry";

function PortalFacts({ surface }: { surface: Surface }): ReactElement | undefined {
  const portal = useGeometry()
    .cells.flatMap(({ portals }) => portals)
    .find(({ opening }) => opening === surface);
  return (
    portal && (
      <p>
        To <span className="mono">{portal.to ? formatId(portal.to) : "outdoors"}</span>
        {portal.exactMatch && ", an exact match"}. This cell is on its {portal.side} side.
      </p>
    )
  );
}

function Figures({ plane, vertices }: Face): ReactElement {
  const rows = [
    ["n", formatVec(plane.normal, 4)],
    ["d", formatNumber(plane.d, 4)],
    ...vertices.map((vertex, index) => [`v${index}`, formatVec(vertex, 3)]),
  ];
  return (
    <dl className={`mono ${styles.figures}`}>
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt className="muted">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PolygonDetails({ surface }: { surface: Surface }): ReactElement {
  const studio = useStudio();
  const [local, setLocal] = useState(false);
  return (
    <section className={styles.details} aria-label="Polygon">
      <div className="row">
        <h3 className="mono">{formatPolygonId(surface.id)}</h3>
        <ClassTag of={surface.class} />
        <span className="mono muted grow" title="Slope from level">
          {formatNumber(slopeOf(surface.plane), 1)}°
        </span>
        <IconButton quiet label="Look at the polygon" onClick={() => lookAtSurface(studio, surface)}>
          <Focus />
        </IconButton>
        <IconButton quiet label="Clear the polygon" onClick={() => selectSurface(studio, undefined)}>
          <X />
        </IconButton>
      </div>
      <div className="row">
        <span className="muted truncate grow">of {describeOwner(surface.owner)}</span>
        <label className={styles.classTag}>
          <input type="checkbox" checked={local} onChange={({ target }) => setLocal(target.checked)} />
          Local frame
        </label>
      </div>
      <PortalFacts surface={surface} />
      <Figures {...(local ? surface.local : surface)} />
    </section>
  );
}
