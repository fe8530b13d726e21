import type { WorldEvent } from "@dreamscope/core";
import type { ReactElement, ReactNode } from "react";
import { FrameLink } from "../../bindings/FrameLink";
import styles from "./inspector.module.css";

const MEANINGS = {
  recorded: "The file said so",
  modelled: "Dreamscope's model derived this from what the file said",
  simulated: "A scenario made this up",
  unknown: "The recording does not say",
};

interface Props {
  readonly title: string;
  /** The event that the values come from, for its frame and provenance. Without one they are unknown. */
  readonly origin: Pick<WorldEvent, "frame" | "provenance"> | undefined;
  readonly children?: ReactNode;
}

export function Group({ title, origin, children }: Props): ReactElement {
  const provenance = origin?.provenance ?? "unknown";
  return (
    <section className={styles.group} aria-label={title}>
      <div className={styles.groupHead}>
        <h3 className="heading grow">{title}</h3>
        {origin && <FrameLink frame={origin.frame} />}
        <span className={styles.provenance} data-provenance={provenance} title={MEANINGS[provenance]}>
          {provenance}
        </span>
      </div>
      {children}
    </section>
  );
}
