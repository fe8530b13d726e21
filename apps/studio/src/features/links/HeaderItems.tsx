import { CircleDashed, Link2, Scissors, ShieldAlert, ShieldCheck, ShieldX } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { Hint } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { integrityOf } from "./integrity";
import styles from "./links.module.css";
import { LinkSubject } from "./subject";

const ICONS = {
  verified: ShieldCheck,
  embedded: Scissors,
  different: ShieldX,
  damaged: ShieldAlert,
  unfinished: CircleDashed,
};

export function IntegrityBadge(): ReactElement | null {
  const linkSubject = useFeatureState(LinkSubject);
  const recording = useRecording();
  const subject = useValue(linkSubject.subject$);
  // Until a link has been checked, nothing is claimed.
  if (subject?.handle !== recording.handle) return null;
  const { kind, label, tone, meaning } = integrityOf(recording, subject);
  const Icon = ICONS[kind];
  return (
    <Hint text={<span className={styles.wraps}>{meaning}</span>}>
      <span
        className={`badge ${tone} ${styles.integrity}`}
        role="status"
        aria-label={`Integrity: ${label}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to reach its explanation
        tabIndex={0}
      >
        <Icon /> {label}
      </span>
    </Hint>
  );
}

export function ShareButton(): ReactElement {
  const studio = useStudio();
  return (
    <button type="button" className="button primary" onClick={() => studio.shell.openDialog("share")}>
      <Link2 /> Evidence link
    </button>
  );
}
