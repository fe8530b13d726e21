import { type Delta, formatId, isDelta } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { useFlash } from "../../ui/use-flash";
import { useValue } from "../../ui/use-value";
import { DeltaFeed, MOST_RECENT } from "./delta-feed";
import { deltaChange } from "./delta-wording";
import { subjectName } from "./event-wording";
import { ListingTable } from "./ListingTable";
import { useListing } from "./use-listing";

const COLUMNS = {
  Gen: "32px",
  Sequence: "72px",
  Frame: "64px",
  Edge: "152px",
  Entity: "minmax(120px, 250px)",
  Cause: "84px",
  Change: "minmax(120px, 1fr)",
};

const TONES: Partial<Record<Delta["edge"] | NonNullable<Delta["cause"]>, string>> = {
  Registered: "good",
  Added: "good",
  Deleted: "bad",
  Removed: "bad",
  Cleared: "bad",
  optimistic: "warn",
  rollback: "bad",
};

function Cells({ delta, prior }: { delta: Delta; prior?: Delta }): ReactElement {
  const studio = useStudio();
  const { generation, sequence, frame, edge, guid, cause, type } = delta;
  const change = deltaChange(studio, delta, prior);
  const name = subjectName(studio, delta);
  return (
    <>
      <span className="mono">{generation}</span>
      <span className="mono">{sequence}</span>
      <span className="mono">{formatCount(frame)}</span>
      <span>
        <span className={TONES[edge]}>{edge}</span> <span className="muted">{type}</span>
      </span>
      <span>
        {name} {guid !== 0 && name !== formatId(guid) && <span className="mono muted">{formatId(guid)}</span>}
      </span>
      <span className={cause && TONES[cause]}>{cause}</span>
      <span className="mono" title={change}>
        {change}
      </span>
    </>
  );
}

export default function Deltas(): ReactElement {
  const followed = useListing("deltas");
  const { feed$ } = useFeatureState(DeltaFeed);
  const { committedTo, recent } = useValue(feed$);
  const flash = useFlash(feed$);
  const listed = followed.listing?.rows ?? [];
  // Live, or in fast play, the stream is ahead of the worker's listing. Only the worker can apply a filter.
  const listedTo = followed.filtered ? Infinity : (followed.listing?.to ?? -1);
  const ahead = recent.filter(({ event }) => event.frame > listedTo);
  // A full feed that lies wholly past the listing may have lost the deltas in between.
  const rows = ahead.length < MOST_RECENT ? listed.concat(ahead) : ahead;
  return (
    <ListingTable
      of="deltas"
      followed={followed}
      rows={rows}
      appliedTo={committedTo}
      flash={flash}
      placeholder="name, edge:Rebucketed, type:inventory, frame:300..500…"
      columns={COLUMNS}
    >
      {({ event, prior }) => isDelta(event) && <Cells delta={event} prior={prior} />}
    </ListingTable>
  );
}
