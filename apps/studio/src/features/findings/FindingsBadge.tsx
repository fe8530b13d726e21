import type { ReactElement } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { CheckRunner, useFindings } from "./checking";

/** Counts the findings that fail. */
export function FindingsBadge(): ReactElement | null {
  const checkRunner = useFeatureState(CheckRunner);
  const failing = useFindings().filter(({ accepted }) => accepted === null).length;
  const isRunning = useValue(checkRunner.checking$, ({ stage }) => stage === "running");
  if (failing > 0) return <span className="bad">{formatCount(failing)}</span>;
  return isRunning ? <span aria-hidden>…</span> : null;
}
