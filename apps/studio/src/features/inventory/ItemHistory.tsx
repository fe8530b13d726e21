import type { Guid } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useMoment, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { VirtualList } from "../../ui/VirtualList";
import { isApplied, positionAfter } from "../../worker/indexed-events";
import styles from "./inventory.module.css";
import { MoveBadge } from "./MoveBadge";
import type { ItemEntry } from "./service";
import { itemChange, moveText } from "./wording";

function Entry({ entry: { event, prior }, later }: { entry: ItemEntry; later: boolean }): ReactElement {
  const studio = useStudio();
  const text = event.type === "move" ? moveText(studio, event) : itemChange(studio, event, prior);
  return (
    <div className={`grow ${styles.entry} ${later ? "muted" : ""}`}>
      <div className="row">
        <b>{event.type === "move" ? "Request" : event.edge}</b>
        {event.type === "move" ? (
          <MoveBadge stage={event.stage} />
        ) : (
          <span className={event.cause === "rollback" ? "bad" : "muted"}>{event.cause}</span>
        )}
        <span className="grow" />
        <span className="mono muted">frame {formatCount(event.frame)}</span>
      </div>
      <div className="truncate" title={text}>
        {text}
      </div>
    </div>
  );
}

/** A request's stage comes just before the delta that it causes. Stopping between them would show it half done. */
function withEffect(entries: readonly ItemEntry[], entry: ItemEntry): ItemEntry {
  const next = entries[entries.indexOf(entry) + 1];
  const isEffect = next?.event.type === "inventory" && next.event.frame === entry.event.frame;
  return entry.event.type === "move" && isEffect ? next : entry;
}

/** Everywhere that the item has been, in the whole recording. */
export function ItemHistory({ guid }: { guid: Guid }): ReactElement {
  const studio = useStudio();
  const { data, error, isPlaceholderData } = useAsk("itemHistory", [guid]);
  const entries = (!isPlaceholderData && data) || [];
  const now = useMoment((moment) => entries.findLastIndex((entry) => isApplied(entry, moment)));
  const current = entries[now];
  return (
    <section className={styles.history} aria-label="History">
      <h3 className="heading">History</h3>
      {entries.length === 0 ? (
        <p className="empty">
          {error?.message ?? (data && !isPlaceholderData ? "No inventory delta names it." : "Reading…")}
        </p>
      ) : (
        <VirtualList
          label="History of the item"
          rows={entries}
          rowHeight={42}
          keyOf={({ event, index }) => `${event.frame} ${index}`}
          isSelected={(entry) => entry === current}
          onChoose={(entry) => studio.player.goTo(positionAfter(withEffect(entries, entry)))}
          reveal={now}
        >
          {(entry) => <Entry entry={entry} later={!current || !isApplied(entry, positionAfter(current))} />}
        </VirtualList>
      )}
    </section>
  );
}
