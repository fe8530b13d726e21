import type { DivergenceUse } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { ScrollArea } from "../../ui/ScrollArea";
import { useValue } from "../../ui/use-value";
import styles from "./findings.module.css";
import { RegisterStore } from "./register";

export function RegisterTable({ uses }: { uses: readonly DivergenceUse[] }): ReactElement {
  const studio = useStudio();
  const registerStore = useFeatureState(RegisterStore);
  const file = useValue(registerStore.register$);
  return (
    <ScrollArea label="Divergence register">
      <div className="row">
        <p className="muted grow">
          A finding that an entry explains is accepted: it is still shown, and no longer fails its check.
        </p>
        {file && (
          <button type="button" className="button" onClick={() => registerStore.register$.next(null)}>
            Remove {file.name}
          </button>
        )}
        <button
          type="button"
          className="button"
          onClick={() => registerStore.loadRegister().catch(studio.notices.reportError)}
        >
          Load a register…
        </button>
      </div>
      <table className="table">
        <thead>
          <tr>
            <th>ID</th>
            <th>From</th>
            <th className={styles.number}>Accepts</th>
            <th>Reason</th>
          </tr>
        </thead>
        <tbody>
          {uses.map(({ id, builtIn, matches, reason }) => (
            <tr key={id}>
              <td className={`mono ${styles.snug}`}>{id}</td>
              <td className={`muted ${styles.snug}`}>{builtIn ? "built in" : file?.name}</td>
              <td className={`mono ${styles.number} ${matches > 0 ? "" : builtIn ? "muted" : "warn"}`}>
                {matches > 0 ? formatCount(matches) : "unused"}
              </td>
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
