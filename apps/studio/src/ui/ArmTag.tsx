import type { Arm } from "@dreamscope/core";
import { memo, type ReactElement } from "react";
import { ARM_STYLES } from "./theme";
import styles from "./ui.module.css";

/** An arm by its colour, its glyph and, unless `short`, its name. */
export const ArmTag = memo(function ArmTag({ arm, short }: { arm: Arm; short?: boolean }): ReactElement {
  const { label, token, glyph } = ARM_STYLES[arm];
  return (
    <span className={styles.arm} title={`${label} (${arm})`}>
      <span className={styles.glyph} style={{ background: `var(--${token})` }} aria-hidden>
        {glyph}
      </span>
      <span className={short ? "visually-hidden" : undefined}>{label}</span>
    </span>
  );
});
