import { formatId } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useFilter } from "../../bindings/FilterInput";
import { useMoment, useRecording, useStudio, useView } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { formatClock, formatCount } from "../../ui/format";
import { currentRow } from "./current-row";
import type { EventRow } from "./event-row";
import { eventSummary, subjectName } from "./event-wording";
import { ListingTable } from "./ListingTable";
import { Record } from "./Record";
import styles from "./source.module.css";
import { useListing } from "./use-listing";

const ENTITY = "minmax(80px, 150px)";
const EVENT_COLUMNS = { Event: "72px", Entity: ENTITY, Details: "minmax(100px, 1fr)" };
const MESSAGE_COLUMNS = {
  From: "48px",
  Opcode: "48px",
  Name: "minmax(100px, 1fr)",
  Bytes: "44px",
  Entity: ENTITY,
};

const MESSAGES_TERM = /(^|\s+)type[:=]message(?=\s|$)/i;

function eventCells(studio: Studio, { event, prior }: EventRow): ReactElement {
  const summary = eventSummary(studio, event, prior);
  return (
    <>
      <span>{event.type}</span>
      <span>{subjectName(studio, event)}</span>
      <span className="mono" title={summary}>
        {summary}
      </span>
    </>
  );
}

function messageCells(studio: Studio, row: EventRow): ReactElement {
  const { event } = row;
  // Rows of the last filter stay until the new one has its answer.
  if (event.type !== "message") return <span />;
  return (
    <>
      <span className={event.direction === "client" ? styles.sent : undefined}>{event.direction}</span>
      <span className="mono">{formatId(event.opcode, 4)}</span>
      <span>
        {event.name} {event.decoded === false && <span className="muted">not decoded</span>}
      </span>
      <span className={`mono ${styles.size}`}>
        {event.size === undefined ? "?" : formatCount(event.size)}
      </span>
      <span>{subjectName(studio, event)}</span>
    </>
  );
}

function MessagesButton({ text, isOn }: { text: string; isOn: boolean }): ReactElement {
  const studio = useStudio();
  const others = text.replace(MESSAGES_TERM, "").trim();
  const toggled = isOn ? (others === text ? "" : others) : `type:message ${text}`.trim();
  return (
    <button
      type="button"
      className="button"
      aria-pressed={isOn}
      onClick={() => studio.view.setFilter("events", toggled)}
    >
      Messages only
    </button>
  );
}

export default function Source(): ReactElement {
  const studio = useStudio();
  const { directory } = useRecording();
  const followed = useListing("events");
  const { text, filter } = useFilter("events");
  const rows = followed.listing?.rows ?? [];
  const selected = useView((view) => view.entity);
  const moment = useMoment((each) => each);
  const current = currentRow(rows, moment, selected);
  const chosen = rows[current];
  const messagesOnly = filter.types?.join() === "message";
  const timed = rows.some((row) => row.event.time !== undefined);
  const columns = {
    Frame: "52px",
    ...(timed && { Time: "72px" }),
    ...(messagesOnly ? MESSAGE_COLUMNS : EVENT_COLUMNS),
  };
  return (
    <div className={styles.source}>
      <ListingTable
        of="events"
        followed={followed}
        rows={rows}
        appliedTo={moment}
        placeholder={
          directory.types.message
            ? "text, opcode:0xF748, type:combat…"
            : "text, type:route, tag:resolve, tick:1183…"
        }
        columns={columns}
        current={current}
        tools={directory.types.message !== undefined && <MessagesButton text={text} isOn={messagesOnly} />}
      >
        {(row) => (
          <>
            <span className="mono">{formatCount(row.event.frame)}</span>
            {timed && (
              <span className="mono">{row.event.time !== undefined && formatClock(row.event.time)}</span>
            )}
            {(messagesOnly ? messageCells : eventCells)(studio, row)}
          </>
        )}
      </ListingTable>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className={styles.record} aria-label="Record behind the event" tabIndex={0}>
        {chosen ? (
          <Record event={chosen.event} index={chosen.index} />
        ) : (
          <p className="empty">Choose an event to see where it came from.</p>
        )}
      </section>
    </div>
  );
}
