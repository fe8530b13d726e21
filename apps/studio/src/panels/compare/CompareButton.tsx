import "./linked";
import "./twin";
import { GitCompareArrows, X } from "lucide-react";
import type { ReactElement } from "react";
import { openDialog } from "../../engine/dialog";
import { useValue } from "../../engine/use-value";
import { showPanel } from "../../engine/view";
import { IconButton } from "../../ui/IconButton";
import styles from "./compare.module.css";
import { endComparison, wish$ } from "./second-run";

export function CompareButton(): ReactElement {
  return (
    <button type="button" className="button" onClick={() => openDialog("compare")}>
      <GitCompareArrows /> Compare…
    </button>
  );
}

/** Names run B beside the title of run A. */
export function SecondRunBadge(): ReactElement | null {
  const title = useValue(wish$, (wish) => wish?.run.title);
  if (title === undefined) return null;
  return (
    <span className={styles.against}>
      <button type="button" className="truncate" title={title} onClick={() => showPanel("bottom", "compare")}>
        <span className={styles.b}>B</span> {title}
      </button>
      <IconButton label="End the comparison" quiet onClick={endComparison}>
        <X />
      </IconButton>
    </span>
  );
}
