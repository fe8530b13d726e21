import type { CompareResult, DeltaDifference } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import styles from "./compare.module.css";
import { goToDivergence } from "./go-to-divergence";

const serialise = (value: unknown): string =>
  typeof value === "string" ? value : (JSON.stringify(value) ?? "");

function FirstDelta({ delta }: { delta: DeltaDifference }): ReactElement {
  const studio = useStudio();
  const { deltaA, deltaB, path, message, frame } = delta;
  return (
    <details className={styles.delta}>
      <summary>
        First differing delta, <span className="muted">at frame {formatCount(frame)}</span>
      </summary>
      <p>
        {message}{" "}
        <button type="button" className="link" onClick={() => goToDivergence(studio, delta)}>
          Go there
        </button>
      </p>
      <table className="table" aria-label="First differing delta">
        <thead>
          <tr>
            <th>Field</th>
            <th>A</th>
            <th>B</th>
          </tr>
        </thead>
        <tbody>
          {Object.keys({ ...deltaA, ...deltaB }).map((field) => (
            <tr key={field} data-differs={path === `delta.${field}`}>
              <th scope="row">{field}</th>
              <td className="mono">{serialise(deltaA?.[field])}</td>
              <td className="mono">{serialise(deltaB?.[field])}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

/** What was and was not compared. */
export function Notes({ result }: { result: CompareResult }): ReactElement {
  const { firstDelta, notes, oneSided, entities } = result;
  return (
    <div className={styles.notes}>
      {firstDelta && <FirstDelta delta={firstDelta} />}
      <ul className="muted">
        <li hidden={entities.shared === 0 && !result.nothingInCommon}>
          {plural(entities.shared, "entity is", "entities are")} in both runs, {formatCount(entities.onlyA)}{" "}
          only in A, and {formatCount(entities.onlyB)} only in B.
        </li>
        {[...oneSided, ...notes].map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}
