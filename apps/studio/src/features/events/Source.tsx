import { type Guid, guidOf } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment, useStudio, useView } from "../../bindings/use-studio";
import type { Moment } from "../../model/moments";
import { formatCount } from "../../ui/format";
import { eventSummary, subjectName } from "./event-wording";
import { ListingTable } from "./ListingTable";
import type { Listed } from "./listing";
import { Record } from "./Record";
import styles from "./source.module.css";
import { isApplied, useListing } from "./use-listing";

const COLUMNS = { Frame: "60px", Event: "72px", Entity: "minmax(80px, 150px)", Says: "minmax(100px, 1fr)" };

/** The event that was stepped to; at the end of a frame, the selected entity's newest packet. */
function currentRow(rows: readonly Listed[], moment: Moment, selected: Guid | undefined): number {
  const newest = (wanted: (row: Listed) => boolean): number =>
    rows.findLastIndex((row) => isApplied(row, moment) && wanted(row));
  const isPacket = ({ event }: Listed): boolean =>
    (event.type === "position" || event.type === "resolve") && guidOf(event) === selected;
  const packet = moment.event === undefined ? newest(isPacket) : -1;
  return packet >= 0 ? packet : newest(() => true);
}

export default function Source(): ReactElement {
  const studio = useStudio();
  const followed = useListing("events");
  const rows = followed.listing?.rows ?? [];
  const selected = useView((view) => view.entity);
  const current = useMoment((moment) => currentRow(rows, moment, selected));
  const event = rows[current]?.event;
  return (
    <div className={styles.source}>
      <ListingTable
        of="events"
        followed={followed}
        placeholder="text, type:route, tag:resolve, tick:1183…"
        columns={COLUMNS}
        current={current}
      >
        {(row) => (
          <>
            <span className="mono">{formatCount(row.event.frame)}</span>
            <span>{row.event.type}</span>
            <span>{subjectName(studio, row.event)}</span>
            <span className="mono">{eventSummary(studio, row.event, row.prior)}</span>
          </>
        )}
      </ListingTable>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className={styles.record} aria-label="Record behind the event" tabIndex={0}>
        {event ? (
          <Record event={event} />
        ) : (
          <p className="empty">Choose an event to see where it came from.</p>
        )}
      </section>
    </div>
  );
}
