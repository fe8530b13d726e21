import type { CheckReport } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useRecording } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import styles from "./findings.module.css";

/** What the checks did not see, so that no finding is not taken for no fault. */
export function NotChecked({ report: { gaps, checks } }: { report: CheckReport }): ReactElement {
  const { leftOut = [] } = useRecording().manifest;
  const stopped = checks.filter(({ error }) => error !== null);
  const frames = gaps.map(({ from, to }) => `${formatCount(from)} to ${formatCount(to)}`);
  const lines = [
    gaps.length > 0 && `Damaged, and not checked: frames ${frames.join(", ")}.`,
    leftOut.length > 0 &&
      `${plural(leftOut.length, "file")} left out, and not checked: ${leftOut.map(({ name }) => name).join(", ")}.`,
    stopped.length > 0 &&
      `${plural(stopped.length, "check")} stopped on an error: ${stopped.map(({ id }) => id).join(", ")}.`,
  ].filter((line) => line !== false);
  return (
    <>
      {lines.map((line) => (
        <p key={line} className={`warn truncate ${styles.notChecked}`} title={line}>
          {line}
        </p>
      ))}
    </>
  );
}
