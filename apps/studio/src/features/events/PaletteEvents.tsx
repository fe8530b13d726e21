import { parseFilter } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { MOST_SHOWN, PaletteGroup, PaletteItem, type PaletteSourceProps } from "../palette";
import { eventSummary, subjectName } from "./event-wording";
import { goToListed } from "./ListingTable";

/** A query with a key or a comparison in it also searches the events. */
export function PaletteEvents({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const filter = query.replace(/^tick (?=\d)/i, "tick:");
  const searches = /[a-z][:<>=!]/i.test(filter) && parseFilter(filter).ok;
  const { data = [], isPlaceholderData } = useAsk(
    "nearestMatches",
    searches ? [filter, studio.moment$.value.frame, MOST_SHOWN] : null,
  );
  return (
    <PaletteGroup title="Events, from the playhead on">
      {(isPlaceholderData ? [] : data).map((row) => {
        const { frame, type } = row.event;
        const label = `${subjectName(studio, row.event) || type}: ${eventSummary(studio, row.event, row.prior)}`;
        const id = `event ${frame} ${row.index}`;
        return (
          <PaletteItem key={id} id={id} label={label} run={() => goToListed(studio, row, false)}>
            <span className="mono muted">
              {type} · frame {formatCount(frame)}
            </span>
          </PaletteItem>
        );
      })}
    </PaletteGroup>
  );
}
