import { parseFilter } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { positionAfter } from "../../worker/indexed-events";
import { MOST_SHOWN, PaletteGroup, PaletteItem, type PaletteSourceProps, useSearching } from "../palette";
import { keyOfRow, selectingSubject } from "./event-row";
import { eventSummary, subjectName } from "./event-wording";

/** A query with a key or a comparison in it also searches the events. */
export function PaletteEvents({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const filter = query.replace(/^tick (?=\d)/i, "tick:");
  const searches = /[a-z][:<>=!]/i.test(filter) && parseFilter(filter).ok;
  const {
    data = [],
    isPlaceholderData,
    isFetching,
  } = useAsk("nearestMatches", searches ? [filter, studio.moment$.value.frame, MOST_SHOWN] : null);
  useSearching(isFetching);
  // A tick is a stretch of time, like a frame, and not one event.
  const isTick = /^tick:\d+$/i.test(filter);
  return (
    <PaletteGroup title="Events, from the playhead on">
      {(isPlaceholderData ? [] : data).map((row) => {
        const { frame, type } = row.event;
        const label = `${subjectName(studio, row.event) || type}: ${eventSummary(studio, row.event, row.prior)}`;
        const id = `event ${keyOfRow(row)}`;
        const run = (): void =>
          studio.player.goTo(isTick ? frame : positionAfter(row), selectingSubject(row));
        return (
          <PaletteItem key={id} id={id} label={label} run={run}>
            <span className="mono muted">
              {type} · frame {formatCount(frame)}
            </span>
          </PaletteItem>
        );
      })}
    </PaletteGroup>
  );
}
