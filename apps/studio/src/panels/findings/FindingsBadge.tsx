import type { ReactElement } from "react";
import { useValue } from "../../engine/use-value";
import { formatCount } from "../../ui/format";
import { checking$, useFindings } from "./checking";

/** Counts the findings that fail. */
export function FindingsBadge(): ReactElement | null {
  const failing = useFindings().filter(({ accepted }) => accepted === null).length;
  const isRunning = useValue(checking$, ({ stage }) => stage === "running");
  if (failing > 0) return <span className="bad">{formatCount(failing)}</span>;
  return isRunning ? <span aria-hidden>…</span> : null;
}
