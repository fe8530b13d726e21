import { QueryError } from "@dreamscope/sql";
import { useQuery } from "@tanstack/react-query";
import { Play, Square } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useRecording, useRecordingState, useStudio } from "../../bindings/use-studio";
import { keyLabel } from "../../ui/keys";
import { useValue } from "../../ui/use-value";
import { Editor } from "./Editor";
import styles from "./query.module.css";
import { type Outcome, QueryDraft, QueryRunner } from "./query-runner";
import { Result } from "./Result";
import { Sidebar } from "./Sidebar";

const PROGRESS_MS = 200;

function Progress(): ReactElement {
  const studio = useStudio();
  const { handle } = useRecording();
  const { data: share } = useQuery({
    queryKey: [handle, "queryProgress"],
    queryFn: () => studio.worker.ask({ handle }, "queryProgress"),
    refetchInterval: PROGRESS_MS,
    gcTime: 0,
  });
  return <progress className="grow" aria-label="Running the query" value={share ?? undefined} />;
}

function Answer({ outcome }: { outcome: Outcome | null }): ReactElement {
  if (!outcome)
    return (
      <p className="empty">
        Choose a ready query, or write one. Each event type is a table, and what is unknown is NULL.
      </p>
    );
  const { sql, result, mistake } = outcome;
  if (result) return <Result key={`${sql} ${outcome.milliseconds}`} {...outcome} result={result} />;
  return (
    <pre className={`bad ${styles.mistake}`} role="alert">
      {new QueryError(mistake.reason, sql, mistake.offset).message.replace(/^the/, "In the")}
    </pre>
  );
}

export default function Query(): ReactElement {
  const draft = useFeatureState(QueryDraft);
  const runner = useRecordingState(QueryRunner);
  const isBlank = useValue(draft.sql$, (sql) => sql.trim() === "");
  const isRunning = useValue(runner.isRunning$);
  return (
    <div className={styles.panel}>
      <Sidebar />
      <div className={styles.column}>
        <div className={`row ${styles.bar}`}>
          {isRunning ? (
            <button type="button" className="button" onClick={() => runner.cancel()}>
              <Square /> Cancel
            </button>
          ) : (
            <button
              type="button"
              className="button primary"
              disabled={isBlank}
              onClick={() => runner.run(draft.sql$.value)}
            >
              <Play /> Run
            </button>
          )}
          {isRunning ? <Progress /> : <kbd>{keyLabel("Mod+Enter")}</kbd>}
        </div>
        <Editor />
      </div>
      <section className={styles.column} aria-label="Answer" aria-busy={isRunning}>
        <Answer outcome={useValue(runner.outcome$)} />
      </section>
    </div>
  );
}
