import { GitCompareArrows } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "./compare.module.css";
import { ComparisonRequest } from "./request";

export function CompareButton(): ReactElement {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const title = useValue(comparisonRequest.requestedComparison$, (requested) => requested?.run.title);
  return (
    <button
      type="button"
      className="button"
      title={title && `Run B is ${title}`}
      onClick={() => studio.shell.openDialog("compare")}
    >
      {title === undefined ? <GitCompareArrows /> : <span className={styles.b}>B</span>} Compare…
    </button>
  );
}
