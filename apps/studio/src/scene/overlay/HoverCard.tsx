import type { ReactElement } from "react";
import { useValue } from "../../engine/use-value";
import { hover$ } from "../readouts";
import styles from "../scene.module.css";

/** Beside the pointer, but within the scene. */
const beside = (at: number, size: string): string =>
  `clamp(4px, calc(${at}px + 14px), calc(100${size} - 100% - 4px))`;

export function HoverCard(): ReactElement | null {
  const hover = useValue(hover$);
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
