import { type Delta, formatId, isDelta } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { deltaChange, subjectName } from "./event-wording";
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
  return (
    <ListingTable
      of="deltas"
      followed={useListing("deltas")}
      placeholder="name, edge:Rebucketed, type:inventory, frame:300..500…"
      columns={COLUMNS}
    >
      {({ event, prior }) => isDelta(event) && <Cells delta={event} prior={prior} />}
    </ListingTable>
  );
}
