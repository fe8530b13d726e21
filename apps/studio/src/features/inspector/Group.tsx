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

export function ProvenanceTag({ provenance }: { provenance: keyof typeof MEANINGS }): ReactElement {
  return (
    <span className={styles.provenance} data-provenance={provenance} title={MEANINGS[provenance]}>
      {provenance}
    </span>
  );
}

export function Group({ title, origin, children }: Props): ReactElement {
  return (
    <section className={styles.group} aria-label={title}>
      <div className={styles.groupHead}>
        <h3 className="heading grow">{title}</h3>
        {origin && <FrameLink frame={origin.frame} />}
        <ProvenanceTag provenance={origin?.provenance ?? "unknown"} />
      </div>
      {children}
    </section>
  );
}
