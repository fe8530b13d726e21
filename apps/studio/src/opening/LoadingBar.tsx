import type { ReactElement } from "react";
import { failure$, loading$ } from "../engine/session";
import { useValue } from "../engine/use-value";
import styles from "./opening.module.css";

/** Progress and failure take a strip of their own, and leave the rest of the studio usable. */
export function LoadingBar(): ReactElement | null {
  const loading = useValue(loading$);
  const failure = useValue(failure$);
  if (failure !== null) {
    return (
      <div className={`row ${styles.strip} ${styles.failure}`} role="alert">
        <span className="grow">
          <strong className="bad">Cannot open.</strong> {failure}
        </span>
        <button type="button" className="button" onClick={() => failure$.next(null)}>
          Dismiss
        </button>
      </div>
    );
  }
  if (!loading) return null;
  return (
    <div className={`row ${styles.strip}`}>
      <span className="truncate">Opening {loading.name}</span>
      <progress className="grow" aria-label="Opening" value={loading.share ?? undefined} />
      {loading.share !== null && <span className="mono">{Math.floor(loading.share * 100)}%</span>}
      <button type="button" className="button" onClick={loading.cancel}>
        Cancel
      </button>
    </div>
  );
}
