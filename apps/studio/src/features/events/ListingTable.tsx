import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { FilterInput, useFilter } from "../../bindings/FilterInput";
import { useMoment, useRecording, useStudio } from "../../bindings/use-studio";
import { download } from "../../ui/download";
import { formatCount, plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import type { Flash } from "../../ui/use-flash";
import { VirtualList } from "../../ui/VirtualList";
import { isApplied, positionAfter } from "../../worker/indexed-events";
import type { Position } from "../../worker/position";
import { type EventRow, keyOfRow, selectingSubject } from "./event-row";
import type { EventSearch } from "./listing";
import styles from "./listing.module.css";
import type { FollowedListing } from "./use-listing";

function Extent({ listing, searching, of }: FollowedListing & Pick<EventSearch, "of">): ReactElement {
  const studio = useStudio();
  const last = useRecording().frames - 1;
  if (!listing || searching)
    return <span className={`muted ${styles.extent}`}>{searching && "Searching…"}</span>;
  const { from, to, rows } = listing;
  const whole = from <= 0 && to >= last;
  return (
    <span className={`row muted ${styles.extent}`}>
      {from > 0 && (
        <button type="button" className="link" onClick={() => studio.player.goTo(from - 1)}>
          Earlier
        </button>
      )}
      {plural(rows.length, of.slice(0, -1))}
      {!whole && ` in frames ${formatCount(from)}–${formatCount(to)}`}
      {to < last && (
        <button type="button" className="link" onClick={() => studio.player.goTo(to + 1)}>
          Later
        </button>
      )}
    </span>
  );
}

function SaveButton({ of }: Pick<EventSearch, "of">): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const { text } = useFilter(of);
  const { mutate, isPending } = useMutation({
    mutationFn: async () =>
      download(
        `${recording.manifest.title}-${of}.jsonl`,
        await studio.worker.ask(recording, "matchesAsLog", of, text),
      ),
    networkMode: "always",
    onError: studio.notices.reportError,
  });
  return (
    <IconButton
      quiet
      label={`Save all matching ${of} as an event log`}
      disabled={isPending}
      onClick={() => mutate()}
    >
      <Download />
    </IconButton>
  );
}

interface Props {
  readonly of: EventSearch["of"];
  readonly followed: FollowedListing;
  readonly rows: readonly EventRow[];
  /** Rows after this position are dimmed. */
  readonly appliedTo: Position;
  readonly flash?: Flash;
  readonly tools?: ReactNode;
  readonly placeholder: string;
  /** Each column's heading and its width in a grid. */
  readonly columns: Readonly<Record<string, string>>;
  /** The row that stands out; the last one applied by default. */
  readonly current?: number;
  readonly children: (row: EventRow) => ReactNode;
}

/** A filtered table of events that follows the playhead. Rows that are not applied yet are dimmed. */
export function ListingTable(props: Props): ReactElement {
  const { of, followed, rows, appliedTo, flash, tools, placeholder, columns, current, children } = props;
  const studio = useStudio();
  const frame = useMoment((moment) => moment.frame);
  const { listing, problem, searching, filtered } = followed;
  const shown = current ?? rows.findLastIndex((row) => isApplied(row, appliedTo));
  const grid = { gridTemplateColumns: Object.values(columns).join(" ") };
  const nothing = filtered ? "Nothing in this recording matches." : `This recording has no ${of}.`;
  return (
    <div className={styles.table}>
      <div className={`toolbar ${styles.tools}`}>
        <FilterInput list={of} placeholder={placeholder} />
        {tools}
        <span className="grow" />
        <Extent {...followed} of={of} />
        <SaveButton of={of} />
      </div>
      {rows.length === 0 ? (
        <p className="empty">{problem ?? (listing && !searching ? nothing : "")}</p>
      ) : (
        <>
          <div className={`heading ${styles.cells} ${styles.head}`} style={grid}>
            {Object.keys(columns).map((heading) => (
              <span key={heading}>{heading}</span>
            ))}
          </div>
          <VirtualList
            label={of === "deltas" ? "Deltas" : "Events"}
            rows={rows}
            rowHeight={22}
            keyOf={keyOfRow}
            flash={flash}
            isSelected={(row) => row === rows[shown]}
            onChoose={(row) => studio.player.goTo(positionAfter(row), selectingSubject(row))}
            reveal={Math.max(shown, 0)}
            centred
          >
            {(row) => (
              <div
                className={`${styles.cells} ${isApplied(row, appliedTo) ? "" : "muted"}`}
                style={grid}
                data-this-frame={row.event.frame === frame}
              >
                {children(row)}
              </div>
            )}
          </VirtualList>
        </>
      )}
    </div>
  );
}
