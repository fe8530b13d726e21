import type { ReactElement } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "../scene.module.css";
import { SceneState } from "../scene-state";

/** Beside the pointer, but within the scene. */
const beside = (at: number, size: string): string =>
  `clamp(4px, calc(${at}px + 14px), calc(100${size} - 100% - 4px))`;

export function HoverCard(): ReactElement | null {
  const sceneState = useFeatureState(SceneState);
  const hover = useValue(sceneState.hover$);
  if (!hover) return null;
  const [title, ...details] = hover.lines;
  return (
    <div className={styles.hoverBounds}>
      <div
        className={`${styles.card} ${styles.hover}`}
        role="tooltip"
        style={{ translate: `${beside(hover.x, "cqw")} ${beside(hover.y, "cqh")}` }}
      >
        <strong>{title}</strong>
        <p className="muted">{details.join("\n")}</p>
      </div>
    </div>
  );
}
