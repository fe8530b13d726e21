import "./linked";
import "./twin";
import { GitCompareArrows } from "lucide-react";
import type { ReactElement } from "react";
import { openDialog } from "../../engine/dialog";
import { useValue } from "../../engine/use-value";
import styles from "./compare.module.css";
import { wish$ } from "./second-run";

export function CompareButton(): ReactElement {
  const title = useValue(wish$, (wish) => wish?.run.title);
  return (
    <button
      type="button"
      className="button"
      title={title && `Run B is ${title}`}
      onClick={() => openDialog("compare")}
    >
      {title === undefined ? <GitCompareArrows /> : <span className={styles.b}>B</span>} Compare…
    </button>
  );
}
