import { describeAlignment } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { openDialog } from "../../engine/dialog";
import { useSession } from "../../engine/session";
import { useValue } from "../../engine/use-value";
import { ScrollArea } from "../../ui/ScrollArea";
import { CompareControls } from "./CompareControls";
import styles from "./compare.module.css";
import { Divergences } from "./Divergences";
import { OpeningSecond } from "./OpeningSecond";
import { compareAgain, outcome$ } from "./outcome";
import { SideBySideTable } from "./SideBySideTable";
import { openingSecond$, type SecondRun, wish$ } from "./second-run";

function Invitation(): ReactElement {
  const isOpening = useValue(openingSecond$, Boolean);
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
          <button type="button" className="button" onClick={() => openDialog("compare")}>
            Choose run B…
          </button>
        </>
      )}
    </div>
  );
}

function Verdict({ run }: { run: SecondRun }): ReactElement {
  const { frames } = useSession();
  const { lineup, result, share, error, frames: compared = frames } = useValue(outcome$);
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
          <button type="button" className="link" onClick={compareAgain}>
            Run A has grown: compare again
          </button>
        )}
      </p>
    </div>
  );
}

export default function Compare(): ReactElement {
  const wish = useValue(wish$);
  const lineup = useValue(outcome$, (outcome) => outcome.lineup);
  const result = useValue(outcome$, (outcome) => outcome.result);
  if (!wish) return <Invitation />;
  return (
    <>
      <CompareControls wish={wish} lineup={lineup} />
      <div className={styles.split}>
        <div className={styles.column}>
          <Verdict run={wish.run} />
          {result && <Divergences result={result} />}
        </div>
        <ScrollArea label="Side by side">{lineup && <SideBySideTable lineup={lineup} />}</ScrollArea>
      </div>
    </>
  );
}
