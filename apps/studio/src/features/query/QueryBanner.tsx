import { describeRowCount } from "@dreamscope/evidence";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useRecordingState, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import styles from "./banner.module.css";
import { HAS_ENGINE } from "./has-engine";
import { PinnedQuery, type Received } from "./pinned-query";
import { showQuery } from "./query-runner";

const TONES = { holds: "good", differs: "bad", unproved: "warn" };

function Claim({ query: { result }, verdict }: Received): ReactElement {
  if (typeof verdict === "object")
    return <span className={TONES[verdict.status]}>{verdict.message.replace(/^the/, "The")}.</span>;
  const claim = result
    ? `The link says that its query gives ${describeRowCount(result.count)}.`
    : "The link has a query.";
  const waiting = HAS_ENGINE ? "It has not been run here." : "An offline page cannot run it.";
  return (
    <span>
      {claim} <span className="warn">{verdict === "running" ? "Running it…" : waiting}</span>
    </span>
  );
}

/** A link's query, and what became of its claim. */
export function QueryBanner(): ReactElement | null {
  const studio = useStudio();
  const pinned = useRecordingState(PinnedQuery);
  const received = useValue(pinned.received$);
  if (!received) return null;
  const { query, verdict } = received;
  return (
    <aside className={`row ${styles.banner}`} aria-label="The link's query">
      <output>
        <Claim {...received} />
      </output>
      <code className="truncate grow muted" title={query.sql}>
        {query.sql}
      </code>
      {HAS_ENGINE && (
        <button type="button" className="button" onClick={() => showQuery(studio, query.sql)}>
          Show it
        </button>
      )}
      {HAS_ENGINE && typeof verdict !== "object" && (
        <button
          type="button"
          className="button primary"
          disabled={verdict === "running"}
          onClick={() => pinned.runReceived()}
        >
          Run the query
        </button>
      )}
      <IconButton quiet label="Hide the link's query" onClick={() => pinned.received$.next(null)}>
        <X />
      </IconButton>
    </aside>
  );
}
