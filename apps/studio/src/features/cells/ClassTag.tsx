import type { PolygonClass } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import styles from "./cells.module.css";

export const classToken = (name: PolygonClass): string => `polygon-${name}`;

export function ClassTag({ of }: { of: PolygonClass }): ReactElement {
  return (
    <span className={styles.classTag}>
      <span className={styles.swatch} style={{ color: `var(--${classToken(of)})` }} />
      {of}
    </span>
  );
}
