import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "./opening.module.css";

/** Progress and failure take a strip of their own, and leave the rest of the studio usable. */
export function LoadingBar(): ReactElement | null {
  const studio = useStudio();
  const loading = useValue(studio.recordings.loading$);
  const failure = useValue(studio.recordings.failure$);
  if (failure !== null) {
    return (
      <div className={`row ${styles.strip} ${styles.failure}`} role="alert">
        <span className="grow">
          <strong className="bad">Cannot open.</strong> {failure}
        </span>
        <button type="button" className="button" onClick={() => studio.recordings.failure$.next(null)}>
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
