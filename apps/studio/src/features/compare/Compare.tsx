import { describeAlignment } from "@dreamscope/analysis";
import { describeLeftOut } from "@dreamscope/workbench";
import { type ReactElement, useState } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { ScrollArea } from "../../ui/ScrollArea";
import { useValue } from "../../ui/use-value";
import { ArmsSideBySide } from "./ArmsSideBySide";
import { CompareControls } from "./CompareControls";
import { Counts } from "./Counts";
import styles from "./compare.module.css";
import { Divergences } from "./Divergences";
import { Moves } from "./Moves";
import { Notes } from "./Notes";
import { ComparisonOutcome, type DivergenceList, type Lineup } from "./outcome";
import { RunBProgress } from "./RunBProgress";
import { ComparisonRequest, type RunB } from "./request";
import { SideBySideTable } from "./SideBySideTable";
import { useCurrentDivergence } from "./use-current-divergence";

function EmptyState(): ReactElement {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const isOpening = useValue(comparisonRequest.openingRunB$, Boolean);
  return (
    <div className={`empty stack ${styles.invitation}`}>
      {isOpening ? (
        <RunBProgress />
      ) : (
        <>
          <p>
            Compare this run with another: before and after a fix, two clients in one capture, or a capture
            under other settings. Dreamscope lines them up and lists each difference.
          </p>
          <button type="button" className="button" onClick={() => studio.shell.openDialog("compare")}>
            Choose run B…
          </button>
        </>
      )}
    </div>
  );
}

function Verdict({ run }: { run: RunB }): ReactElement {
  const comparisonOutcome = useFeatureState(ComparisonOutcome);
  const { frames } = useRecording();
  const { lineup, result, share, error, frames: compared = frames } = useValue(comparisonOutcome.outcome$);
  const { leftOut = [] } = run.manifest;
  const tone = error ? "bad" : result ? (result.equal ? "good" : "warn") : "muted";
  return (
    <div className={styles.verdict}>
      {run.isOther && <p className="bad">Run B is not the data that the link names.</p>}
      {leftOut.length > 0 && <p className="warn">Run B: {describeLeftOut(leftOut, "compared")}</p>}
      <p>
        <strong className={tone} role="status" aria-label="Verdict">
          {error ?? result?.verdict ?? (lineup ? "Comparing…" : "Lining the runs up…")}
        </strong>{" "}
        {result && !result.nothingInCommon && (
          <span className="muted">{describeAlignment(result.alignment)}</span>
        )}{" "}
        {share !== undefined && <progress aria-label="Comparing" value={share || undefined} />}
        {frames > compared && (
          <button type="button" className="link" onClick={() => comparisonOutcome.compareAgain()}>
            Run A has grown: compare again
          </button>
        )}
      </p>
    </div>
  );
}

function CurrentMessage(): ReactElement | null {
  const current = useCurrentDivergence();
  return current ? <p className={styles.message}>{current.message}</p> : null;
}

/** Two clients have a second list, of their moves, and it is the first to be shown. */
function Lists({ lineup, list }: { lineup: Lineup; list?: DivergenceList }): ReactElement {
  const { data, isPlaceholderData } = useAsk(
    "arrivals",
    lineup.alignment.mode === "time" ? [lineup.pair] : null,
  );
  const arrivals = isPlaceholderData ? [] : (data ?? []);
  const [wantsMoves, setWantsMoves] = useState(true);
  const showsMoves = wantsMoves && arrivals.length > 0;
  const hasDivergences = list !== undefined && list.counts.total > 0;
  return (
    <div className={styles.lists}>
      {hasDivergences && !showsMoves && <Counts list={list} />}
      <div className={styles.column}>
        {arrivals.length > 0 && (
          <div className={styles.filter}>
            {[true, false].map((moves) => (
              <button
                key={String(moves)}
                type="button"
                className="button"
                aria-pressed={moves === showsMoves}
                onClick={() => setWantsMoves(moves)}
              >
                {moves ? "Moves and delays" : "Divergences"}
              </button>
            ))}
          </div>
        )}
        {showsMoves ? <Moves arrivals={arrivals} /> : hasDivergences && <Divergences list={list} />}
      </div>
    </div>
  );
}

export default function Compare(): ReactElement {
  const { outcome$ } = useFeatureState(ComparisonOutcome);
  const requested = useValue(useFeatureState(ComparisonRequest).requestedComparison$);
  const lineup = useValue(outcome$, (outcome) => outcome.lineup);
  const result = useValue(outcome$, (outcome) => outcome.result);
  const list = useValue(outcome$, (outcome) => outcome.list);
  if (!requested) return <EmptyState />;
  const notes = result && <Notes result={result} />;
  return (
    <>
      <CompareControls key={requested.run.handle} requested={requested} lineup={lineup} />
      <div className={styles.split}>
        <div className={styles.column}>
          <Verdict run={requested.run} />
          {!result?.firstDivergence && notes}
          {lineup && <Lists lineup={lineup} list={list} />}
        </div>
        <ScrollArea label="Side by side">
          <CurrentMessage />
          {lineup && <ArmsSideBySide lineup={lineup} />}
          {lineup && <SideBySideTable lineup={lineup} />}
          {result?.firstDivergence && notes}
        </ScrollArea>
      </div>
    </>
  );
}
