import type { CheckReport, Finding } from "@dreamscope/analysis";
import { toFrame, worldFrom } from "@dreamscope/core";
import { BadgeCheck, TriangleAlert } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { useFilter } from "../../bindings/FilterInput";
import { useFeatureState, useRecording, useRecordingState } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { VirtualList } from "../../ui/VirtualList";
import { CheckRunner } from "./checking";
import { FindingDetail } from "./FindingDetail";
import styles from "./findings.module.css";
import { FindingSelection, failingFirst, keyOfFinding, whoOf } from "./go-to-finding";

/** The filter knows each entity's kind, wherever the playhead is. */
function useFiltered(findings: readonly Finding[]): Finding[] {
  const { entities } = useRecording().directory;
  const { filter } = useFilter("findings");
  const identities = useMemo(() => {
    const identity = { type: "identity", frame: toFrame(0), provenance: "recorded" } as const;
    return worldFrom(entities.map(({ guid, name, kind }) => ({ ...identity, guid, name, kind })));
  }, [entities]);
  return useMemo(
    () => failingFirst(findings.filter((finding) => filter.matchesFinding(finding, identities))),
    [findings, filter, identities],
  );
}

function Nothing({ report: { checks, findings } }: { report: CheckReport }): ReactElement {
  const checkRunner = useFeatureState(CheckRunner);
  const isFinal = useValue(checkRunner.checking$, ({ stage }) => stage === "done");
  if (findings.length > 0) return <p className="empty">No finding matches the filter.</p>;
  if (!isFinal) return <p className="empty">Nothing found so far.</p>;
  const passed = checks.filter(({ status }) => status === "passed").length;
  if (passed === 0) {
    return (
      <p className="empty">No check could judge this recording. “Not checked” says what each one lacks.</p>
    );
  }
  return (
    <p className="empty">
      Nothing found. {plural(passed, "check")} passed, and {checks.length - passed} could not judge this
      recording.
    </p>
  );
}

function FindingRow({ finding }: { finding: Finding }): ReactElement {
  const { check, frame, count, message, accepted } = finding;
  return (
    <>
      {accepted ? <BadgeCheck className="muted" /> : <TriangleAlert className="bad" />}
      <span className={`mono ${styles.frame}`}>{formatCount(frame)}</span>
      <span className={`mono truncate ${styles.check} ${accepted ? "muted" : "bad"}`}>{check}</span>
      <span className={`truncate ${styles.who}`}>{whoOf(finding)}</span>
      <span className={`mono muted ${styles.repeats}`}>{count > 1 && `×${formatCount(count)}`}</span>
      {accepted && <span className="badge muted">accepted: {accepted}</span>}
      <span className="truncate grow muted">{message}</span>
    </>
  );
}

export function FindingList({ report }: { report: CheckReport }): ReactElement {
  const findingSelection = useRecordingState(FindingSelection);
  const rows = useFiltered(report.findings);
  const chosen = useValue(findingSelection.chosenFinding$);
  const index = rows.findIndex((finding) => keyOfFinding(finding) === chosen);
  const shown = rows[Math.max(index, 0)];
  if (!shown) return <Nothing report={report} />;
  return (
    <div className={styles.split}>
      <VirtualList
        label="Findings"
        rows={rows}
        keyOf={keyOfFinding}
        isSelected={(finding) => finding === shown}
        reveal={index}
        onChoose={(finding) => findingSelection.goToFinding(finding)}
      >
        {(finding) => <FindingRow finding={finding} />}
      </VirtualList>
      <FindingDetail finding={shown} report={report} />
    </div>
  );
}
