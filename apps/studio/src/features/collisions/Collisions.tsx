import type { CollisionSummary, ContactWrite, PlaneCount } from "@dreamscope/analysis";
import { formatId, isFiniteVec, messageOf } from "@dreamscope/core";
import { classOf, slopeOf, transformPoint } from "@dreamscope/geometry";
import { type ReactElement, useMemo } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useStudio, useView } from "../../bindings/use-studio";
import { selecting } from "../../model/view";
import { formatCount, formatNumber, formatPartialVec, plural } from "../../ui/format";
import { ClassTag, useGeometry } from "../cells";
import styles from "./collisions.module.css";
import { Summary } from "./Summary";
import { formatPlane, formatSigned } from "./wording";

function Bar({ share, tone = "accent" }: { share: number; tone?: string }): ReactElement {
  return (
    <span className={styles.bar}>
      <span style={{ width: `${(Math.abs(share) || 0) * 100}%`, background: `var(--${tone})` }} />
    </span>
  );
}

function Tags({ tags }: CollisionSummary): ReactElement {
  const studio = useStudio();
  return (
    <Summary title="Hits per tag" rows={tags} onChoose={({ firstFrame }) => studio.player.goTo(firstFrame)}>
      {({ tag, name, hits }) => (
        <>
          <span className={`mono truncate ${styles.tag}`}>
            {tag} <span className="muted">{name}</span>
          </span>
          <Bar share={hits / (tags[0]?.hits ?? 1)} />
          <span className={`mono ${styles.count}`}>{formatCount(hits)}</span>
        </>
      )}
    </Summary>
  );
}

function PlaneRow({ plane, writes, resolves }: PlaneCount): ReactElement {
  const counts = [writes > 0 && plural(writes, "write"), resolves > 0 && plural(resolves, "resolve")];
  return (
    <div className={styles.lines}>
      <span className="mono truncate">{formatPlane(plane)}</span>
      <span className="row muted">
        <ClassTag of={classOf(plane)} />
        <span className="truncate">
          {formatNumber(slopeOf(plane), 1)}° · {counts.filter(Boolean).join(", ")}
        </span>
      </span>
    </div>
  );
}

function Rises({ rises }: CollisionSummary): ReactElement {
  const studio = useStudio();
  const selected = useView((view) => view.entity);
  const { rows, largest, isAll } = useMemo(() => {
    const own = rises.rows.filter(({ guid }) => guid === selected);
    const rows = own.length > 0 ? own : rises.rows;
    const largest = rows.reduce((most, { gained }) => Math.max(most, Math.abs(gained) || 0), 0);
    return { rows, largest, isAll: rows.length === rises.rows.length };
  }, [rises, selected]);
  function plotRise(): void {
    studio.view.selectEntity(rows[0]?.guid);
    studio.view.plot("resolve.rise");
  }
  return (
    <Summary
      title="Height gained per tick"
      rows={rows}
      total={isAll ? rises.total : undefined}
      frameOf={({ frame }) => frame}
      onChoose={({ frame, guid }) => studio.player.goTo(frame, selecting({ guid }))}
      action={
        <button type="button" className="link" onClick={plotRise}>
          Plot
        </button>
      }
    >
      {({ frame, tick, z, gained, blocked }) => (
        <>
          <span className={`mono muted ${styles.when}`}>
            {tick === undefined ? `frame ${frame}` : `tick ${tick}`}
          </span>
          <span className="mono">z {formatNumber(z, 3)}</span>
          <span className={`mono ${styles.gain}`}>{formatSigned(gained, 3)} m</span>
          {blocked && <span className="bad">blocked</span>}
          <Bar share={gained / largest} tone={gained < 0 ? "warn" : "good"} />
        </>
      )}
    </Summary>
  );
}

function WriteRow({ contact, query }: ContactWrite): ReactElement {
  const cell = useGeometry().cells.find((each) => each.cell === query?.cell);
  const world = query && cell && isFiniteVec(query.centre) && transformPoint(cell.transform, query.centre);
  return (
    <div className={styles.lines}>
      <span className="mono truncate">
        <span className="muted">frame {contact.frame}</span> {formatPlane(contact.plane)}
      </span>
      {query ? (
        <span className="mono muted truncate">
          sphere {formatPartialVec(query.centre, 2)} {query.cell ? `in ${formatId(query.cell)}` : "local"}
          {world && `, world z ${formatNumber(world.z, 2)}`}
        </span>
      ) : (
        <span className="muted">No walkable query came before it.</span>
      )}
    </div>
  );
}

export default function Collisions(): ReactElement {
  const studio = useStudio();
  const { data, error } = useAsk("collisionSummary", []);
  if (!data) return <p className="empty">{error ? messageOf(error) : "Counting…"}</p>;
  const { tags, planes, rises, writes } = data;
  if (tags.length + planes.length + rises.total === 0) {
    return <p className="empty">This recording has no tagged lines, resolves or contact planes.</p>;
  }
  return (
    <div className={styles.panel}>
      <Tags {...data} />
      <Summary
        title="Contact planes"
        rows={planes}
        rowHeight={40}
        onChoose={({ firstFrame }) => studio.player.goTo(firstFrame)}
      >
        {(row) => <PlaneRow {...row} />}
      </Summary>
      <Rises {...data} />
      <Summary
        title="The sphere before each write"
        {...writes}
        rowHeight={40}
        frameOf={({ contact }) => contact.frame}
        onChoose={({ contact }) => studio.player.goTo(contact.frame)}
      >
        {(row) => <WriteRow {...row} />}
      </Summary>
    </div>
  );
}
