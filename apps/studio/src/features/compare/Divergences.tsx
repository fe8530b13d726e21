import type { CompareResult, DeltaDifference } from "@dreamscope/analysis";
import type { ReactElement } from "react";
import { useMoment, useStudio } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { ScrollArea } from "../../ui/ScrollArea";
import styles from "./compare.module.css";
import { goToDivergence } from "./go-to-divergence";
import { LISTED_DIVERGENCES } from "./outcome";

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

export function Divergences({ result }: { result: CompareResult }): ReactElement {
  const studio = useStudio();
  const { divergences, firstDelta, notes, entities } = result;
  const current = useMoment(({ frame }) => divergences.find((each) => each.frame === frame));
  return (
    <ScrollArea label="Divergences">
      {firstDelta && <FirstDelta delta={firstDelta} />}
      {divergences.map((each, index) => (
        <button
          // biome-ignore lint/suspicious/noArrayIndexKey: a frame can have several divergences at one path
          key={index}
          ref={each === current ? reveal : undefined}
          type="button"
          className={`row ${styles.divergence}`}
          title={each.message}
          aria-current={each === current}
          tabIndex={each === (current ?? divergences[0]) ? 0 : -1}
          onClick={() => goToDivergence(studio, each)}
        >
          <span className="mono">{formatCount(each.frame)}</span>
          {each.guid !== null && <span className="truncate">{studio.nameFor(each.guid)}</span>}
          <span className="truncate grow muted">{each.message}</span>
        </button>
      ))}
      <ul className={`muted ${styles.notes}`}>
        {divergences.length >= LISTED_DIVERGENCES && (
          <li>These are the first {LISTED_DIVERGENCES}. “Next divergence” goes on beyond them.</li>
        )}
        <li hidden={entities.shared === 0 && !result.nothingInCommon}>
          {plural(entities.shared, "entity is", "entities are")} in both runs, {formatCount(entities.onlyA)}{" "}
          only in A, and {formatCount(entities.onlyB)} only in B.
        </li>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </ScrollArea>
  );
}

const reveal = (row: HTMLElement | null): void => void row?.scrollIntoView({ block: "nearest" });
