import type { ReactElement, ReactNode } from "react";
import styles from "./ui.module.css";

export function ScrollArea({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className={styles.scrolls} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
