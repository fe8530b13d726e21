import type { CheckResult } from "@dreamscope/analysis";
import { Pause, Play } from "lucide-react";
import { type ReactElement, useState } from "react";
import { FilterInput } from "../../bindings/FilterInput";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { formatBytes } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { CheckTable, STATUS_LOOKS } from "./CheckTable";
import { CheckRunner, isRemote } from "./checking";
import { FindingList } from "./FindingList";
import styles from "./findings.module.css";
import { NotChecked } from "./NotChecked";
import { RegisterTable } from "./RegisterTable";

type Page = "findings" | "register" | CheckResult["status"];

const STATUSES = ["failed", "passed", "not-checked"] as const;

function Progress(): ReactElement {
  const checkRunner = useFeatureState(CheckRunner);
  const { stage, share = 0 } = useValue(checkRunner.checking$);
  const percent = `${Math.floor(share * 100)}%`;
  const words = {
    running: "Checking",
    paused: `Paused at ${percent}`,
    following: "Checked so far; the recording is still growing",
    done: "Checked to the end",
    failed: "Stopped",
  };
  return (
    <div className={`row ${styles.progress}`}>
      <span className="muted truncate" role="status">
        {words[stage]}
      </span>
      {stage === "running" && <progress aria-label="Checking" value={share} />}
      {(stage === "running" || stage === "paused") && (
        <IconButton
          label={stage === "paused" ? "Resume the checks" : "Pause the checks"}
          onClick={stage === "paused" ? () => checkRunner.runChecks() : () => checkRunner.pauseChecks()}
        >
          {stage === "paused" ? <Play /> : <Pause />}
        </IconButton>
      )}
    </div>
  );
}

function NoReport(): ReactElement {
  const checkRunner = useFeatureState(CheckRunner);
  const recording = useRecording();
  const { stage, error } = useValue(checkRunner.checking$);
  if (stage === "running") return <p className="empty">Checking…</p>;
  const download = `The checks read the whole recording, which means downloading up to ${formatBytes(recording.bytes)}.`;
  return (
    <div className={`empty stack ${styles.invitation}`}>
      {error ? (
        <p className="bad" role="alert">
          The checks could not run: {error}
        </p>
      ) : (
        <p>Nothing has been checked yet. {isRemote(recording) && download}</p>
      )}
      <button type="button" className="button" onClick={() => checkRunner.runChecks()}>
        <Play /> Run the checks
      </button>
    </div>
  );
}

export default function Findings(): ReactElement {
  const studio = useStudio();
  const checkRunner = useFeatureState(CheckRunner);
  const report = useValue(checkRunner.checking$, (checking) => checking.report);
  const [page, setPage] = useState<Page>("findings");
  if (!report) return <NoReport />;

  const opens = (id: Page) =>
    ({
      type: "button",
      className: "button",
      "aria-pressed": page === id,
      onClick: () => setPage(id),
    }) as const;
  const withStatus = (wanted: Page): CheckResult[] => report.checks.filter(({ status }) => status === wanted);
  const unused = report.divergences.filter(({ builtIn, matches }) => !builtIn && matches === 0);
  function showFindingsOf(check: string): void {
    studio.view.setFilter("findings", `check=${check}`);
    setPage("findings");
  }

  return (
    <>
      <div className={`toolbar ${styles.toolbar}`}>
        <button {...opens("findings")}>All findings</button>
        {STATUSES.map((status) => {
          const { Icon, tone, label } = STATUS_LOOKS[status];
          const count = withStatus(status).length;
          return (
            <button key={status} {...opens(status)}>
              <Icon className={count > 0 ? tone : "muted"} /> {count} {label}
            </button>
          );
        })}
        <button {...opens("register")}>
          Register {unused.length > 0 && <span className="warn">{unused.length} unused</span>}
        </button>
        {page === "findings" ? (
          <FilterInput list="findings" placeholder="words, check:leash, status:failed…" />
        ) : (
          <span className="grow" />
        )}
        <Progress />
      </div>
      <NotChecked report={report} />
      {page === "findings" && <FindingList report={report} />}
      {page === "register" && <RegisterTable uses={report.divergences} />}
      {page !== "findings" && page !== "register" && (
        <CheckTable status={page} results={withStatus(page)} onChoose={showFindingsOf} />
      )}
    </>
  );
}
