import { parseFilter } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import type { ComponentType, ReactElement } from "react";
import { moment$ } from "../engine/moment";
import { notify } from "../engine/notices";
import { type Session, useSession } from "../engine/session";
import { goTo } from "../engine/transport";
import { useAsk } from "../engine/use-ask";
import { ask } from "../engine/worker";
import { goToEntity } from "../panels/entities/go-to-entity";
import { PaletteFindings } from "../panels/findings/PaletteFindings";
import { eventSummary, subjectName } from "../panels/listing/event-wording";
import { goToListed } from "../panels/listing/ListingTable";
import { formatCount } from "../ui/format";
import { PaletteGroup, PaletteItem } from "./PaletteItem";

export interface PaletteSourceProps {
  readonly query: string;
}

/** More than this, and it is quicker to type another letter than to scroll. */
const MOST_SHOWN = 8;

async function goToTime(session: Session, seconds: number): Promise<void> {
  const frame = await ask(session, "frameAt", seconds);
  if (frame === null) notify("This recording has no clock.");
  else goTo(frame);
}

function Places({ query }: PaletteSourceProps): ReactElement {
  const session = useSession();
  const frame = /^(?:f(?:rame)?[ :]?)?(\d[\d,]*)$/i.exec(query)?.[1]?.replaceAll(",", "");
  const clock = /^(?:(\d+):)?(\d+(?:\.\d+)?) ?s?$/.exec(query);
  const seconds = clock && Number(clock[1] ?? 0) * 60 + Number(clock[2]);
  const items = [];
  if (frame !== undefined && Number(frame) < session.frames) {
    items.push(
      <PaletteItem
        key="frame"
        label={`Go to frame ${formatCount(Number(frame))}`}
        run={() => goTo(Number(frame))}
      />,
    );
  }
  if (seconds !== null && seconds <= (session.manifest.durationSeconds ?? -1)) {
    items.push(
      <PaletteItem key="time" label={`Go to ${seconds} s`} run={() => goToTime(session, seconds)} />,
    );
  }
  return <PaletteGroup title="Frames">{items}</PaletteGroup>;
}

function Entities({ query }: PaletteSourceProps): ReactElement {
  const { entities } = useSession().directory;
  const { world } = moment$.value;
  const parsed = parseFilter(query);
  const found = entities.filter(({ guid, name, kind }) => {
    const identity = {
      type: "identity",
      frame: moment$.value.frame,
      provenance: "recorded",
      guid,
      name,
      kind,
    } as const;
    return (
      query !== "" &&
      parsed.ok &&
      parsed.filter.matchesEntity(world.entities.get(guid) ?? { guid, identity }, world)
    );
  });
  return (
    <PaletteGroup title="Entities">
      {found.slice(0, MOST_SHOWN).map(({ guid, name }) => (
        <PaletteItem key={guid} id={`entity ${guid}`} label={name ?? "Unnamed"} run={() => goToEntity(guid)}>
          <span className="mono muted">{formatId(guid)}</span>
        </PaletteItem>
      ))}
    </PaletteGroup>
  );
}

/** A query with a key or a comparison in it also searches the events. */
function Events({ query }: PaletteSourceProps): ReactElement {
  const filter = query.replace(/^tick (?=\d)/i, "tick:");
  const searches = /[a-z][:<>=!]/i.test(filter) && parseFilter(filter).ok;
  const { data = [], isPlaceholderData } = useAsk(
    "nearestMatches",
    searches ? [filter, moment$.value.frame, MOST_SHOWN] : null,
  );
  return (
    <PaletteGroup title="Events, from the playhead on">
      {(isPlaceholderData ? [] : data).map((row) => {
        const { frame, type } = row.event;
        const label = `${subjectName(row.event) || type}: ${eventSummary(row.event, row.prior)}`;
        const id = `event ${frame} ${row.index}`;
        return (
          <PaletteItem key={id} id={id} label={label} run={() => goToListed(row, false)}>
            <span className="mono muted">
              {type} · frame {formatCount(frame)}
            </span>
          </PaletteItem>
        );
      })}
    </PaletteGroup>
  );
}

/** What the palette finds in the open recording. */
export const PALETTE_SOURCES: Record<string, ComponentType<PaletteSourceProps>> = {
  Places,
  Entities,
  Findings: PaletteFindings,
  Events,
};
