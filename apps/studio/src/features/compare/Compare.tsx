import { describeAlignment } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { ScrollArea } from "../../ui/ScrollArea";
import { useValue } from "../../ui/use-value";
import { CompareControls } from "./CompareControls";
import styles from "./compare.module.css";
import { Divergences } from "./Divergences";
import { OpeningSecond } from "./OpeningSecond";
import { ComparisonOutcome } from "./outcome";
import { SideBySideTable } from "./SideBySideTable";
import { ComparisonRequest, type SecondRun } from "./second-run";

function EmptyState(): ReactElement {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const isOpening = useValue(comparisonRequest.openingSecond$, Boolean);
  return (
    <div className={`empty stack ${styles.invitation}`}>
      {isOpening ? (
        <OpeningSecond />
      ) : (
        <>
          <p>
            Set this run beside another: before and after a fix, retail against acdream, or a packet capture
            under other settings. Dreamscope lines them up and names the frame where they part.
          </p>
          <button type="button" className="button" onClick={() => studio.shell.openDialog("compare")}>
            Choose run B…
          </button>
        </>
      )}
    </div>
  );
}

function Verdict({ run }: { run: SecondRun }): ReactElement {
  const comparisonOutcome = useFeatureState(ComparisonOutcome);
  const { frames } = useRecording();
  const { lineup, result, share, error, frames: compared = frames } = useValue(comparisonOutcome.outcome$);
  const tone = error ? "bad" : result ? (result.equal ? "good" : "warn") : "muted";
  return (
    <div className={styles.verdict}>
      {run.isOther && <p className="bad">Run B is not the data that the link names.</p>}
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

export default function Compare(): ReactElement {
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const comparisonOutcome = useFeatureState(ComparisonOutcome);
  const requested = useValue(comparisonRequest.requestedComparison$);
  const lineup = useValue(comparisonOutcome.outcome$, (outcome) => outcome.lineup);
  const result = useValue(comparisonOutcome.outcome$, (outcome) => outcome.result);
  if (!requested) return <EmptyState />;
  return (
    <>
      <CompareControls requested={requested} lineup={lineup} />
      <div className={styles.split}>
        <div className={styles.column}>
          <Verdict run={requested.run} />
          {result && <Divergences result={result} />}
        </div>
        <ScrollArea label="Side by side">{lineup && <SideBySideTable lineup={lineup} />}</ScrollArea>
      </div>
    </>
  );
}
