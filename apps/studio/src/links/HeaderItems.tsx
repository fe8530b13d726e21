import { CircleDashed, Link2, Scissors, ShieldAlert, ShieldCheck, ShieldX } from "lucide-react";
import type { ReactElement } from "react";
import { openDialog } from "../engine/dialog";
import { useSession } from "../engine/session";
import { useValue } from "../engine/use-value";
import { Hint } from "../ui/IconButton";
import { integrityOf } from "./integrity";
import styles from "./links.module.css";
import { subject$ } from "./subject";

const ICONS = {
  verified: ShieldCheck,
  embedded: Scissors,
  different: ShieldX,
  damaged: ShieldAlert,
  unfinished: CircleDashed,
};

export function IntegrityBadge(): ReactElement | null {
  const session = useSession();
  const subject = useValue(subject$);
  // Until a link has been checked, nothing is claimed.
  if (subject?.handle !== session.handle) return null;
  const { kind, label, tone, meaning } = integrityOf(session, subject);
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
  return (
    <button type="button" className="button primary" onClick={() => openDialog("share")}>
      <Link2 /> Evidence link
    </button>
  );
}
