import { guidOf } from "@dreamscope/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { FilterInput, useFilter } from "../../bindings/FilterInput";
import { useMoment, useRecording, useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import { download } from "../../ui/download";
import { formatCount, plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { VirtualList } from "../../ui/VirtualList";
import type { Listed, Search } from "./listing";
import styles from "./listing.module.css";
import { type FollowedListing, isApplied } from "./use-listing";

const ITEM_EVENTS: ReadonlySet<string> = new Set(["inventory", "move", "item", "listing"]);

/** Stops just after the event, with what it is about selected. */
export function goToListed(studio: Studio, { event, index }: Listed, within = true): void {
  const guid = guidOf(event);
  const subject = selecting(ITEM_EVENTS.has(event.type) ? { item: guid } : { guid });
  studio.player.goTo({ frame: event.frame, event: within ? index + 1 : undefined }, guid ? subject : {});
}

function Extent({ listing, searching, of }: FollowedListing & Pick<Search, "of">): ReactElement {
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

function SaveButton({ of }: Pick<Search, "of">): ReactElement {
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
  readonly of: Search["of"];
  readonly followed: FollowedListing;
  readonly placeholder: string;
  /** Each column's heading and its width in a grid. */
  readonly columns: Readonly<Record<string, string>>;
  /** The row that stands out; the last one applied by default. */
  readonly current?: number;
  readonly children: (row: Listed) => ReactNode;
}

/** A filtered table of events that follows the playhead. Rows that are not applied yet are dimmed. */
export function ListingTable({ of, followed, placeholder, columns, current, children }: Props): ReactElement {
  const studio = useStudio();
  const moment = useMoment((each) => each);
  const { listing, problem, searching, filtered } = followed;
  const rows = listing?.rows ?? [];
  const shown = current ?? rows.findLastIndex((row) => isApplied(row, moment));
  const grid = { gridTemplateColumns: Object.values(columns).join(" ") };
  const nothing = filtered ? "Nothing in this recording matches." : `This recording has no ${of}.`;
  return (
    <div className={styles.table}>
      <div className={`toolbar ${styles.tools}`}>
        <FilterInput list={of} placeholder={placeholder} />
        <span className="grow" />
        <Extent {...followed} of={of} />
        <SaveButton of={of} />
      </div>
      {rows.length === 0 ? (
        <p className="empty">{problem ?? (searching ? "" : nothing)}</p>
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
            keyOf={({ event, index }) => `${event.frame} ${index}`}
            isSelected={(row) => row === rows[shown]}
            onChoose={(value) => goToListed(studio, value)}
            reveal={Math.max(shown, 0)}
            centred
          >
            {(row) => (
              <div
                className={`${styles.cells} ${isApplied(row, moment) ? "" : "muted"}`}
                style={grid}
                data-this-frame={row.event.frame === moment.frame}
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
