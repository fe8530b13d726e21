import type { CheckResult } from "@dreamscope/analysis";
import { CircleCheck, CircleDashed, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { formatCount } from "../../ui/format";
import { ScrollArea } from "../../ui/ScrollArea";
import styles from "./findings.module.css";

export const STATUS_LOOKS = {
  failed: { label: "failed", tone: "bad", Icon: TriangleAlert, none: "No check has failed." },
  passed: { label: "passed", tone: "good", Icon: CircleCheck, none: "No check has passed." },
  "not-checked": {
    label: "not checked",
    tone: "muted",
    Icon: CircleDashed,
    none: "Every check found cases.",
  },
};

interface Props {
  readonly status: CheckResult["status"];
  readonly results: readonly CheckResult[];
  readonly onChoose: (check: string) => void;
}

export function CheckTable({ status, results, onChoose }: Props): ReactElement {
  const { label, none } = STATUS_LOOKS[status];
  if (results.length === 0) return <p className="empty">{none}</p>;
  const isUnchecked = status === "not-checked";
  return (
    <ScrollArea label={`Checks: ${label}`}>
      <table className="table">
        <thead>
          <tr>
            <th>Check</th>
            <th className={isUnchecked ? undefined : styles.number}>{isUnchecked ? "Why not" : "Cases"}</th>
            <th>Contract</th>
          </tr>
        </thead>
        <tbody>
          {results.map(({ id, cases, lacks, contract, error }) => (
            <tr key={id}>
              <td className={`mono ${styles.snug}`}>
                {status === "failed" ? (
                  <button type="button" className="link" onClick={() => onChoose(id)}>
                    {id}
                  </button>
                ) : (
                  id
                )}
              </td>
              {isUnchecked ? (
                <td className={error ? "bad" : undefined}>{lacks}</td>
              ) : (
                <td className={`mono ${styles.number}`}>{formatCount(cases)}</td>
              )}
              <td className={isUnchecked ? "muted" : undefined}>
                {contract} {error && !isUnchecked && <span className="bad">{error}</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
