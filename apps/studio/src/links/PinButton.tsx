import type { PinSubject, PinTarget } from "@dreamscope/evidence";
import { Pin } from "lucide-react";
import type { ReactElement } from "react";
import { moment$, useMoment } from "../engine/moment";
import { useValue } from "../engine/use-value";
import styles from "./links.module.css";
import { isPinned, pins$, togglePin } from "./pins";

interface Props {
  readonly subject: PinSubject;
  readonly path: string;
  readonly label?: string;
}

/** Pins the value as it is at the moment on screen. */
export function PinButton({ subject, path, label = path }: Props): ReactElement {
  const pins = useValue(pins$);
  const targetAt = ({ frame, event }: Pick<PinTarget, "frame" | "event">): PinTarget => ({
    frame,
    event,
    subject,
    path,
  });
  const pinned = useMoment((moment) => pins.length > 0 && isPinned(pins, targetAt(moment)));
  return (
    <button
      type="button"
      className={styles.pin}
      aria-label={`Pin ${label}`}
      aria-pressed={pinned}
      title={pinned ? "Take this pin out" : "Pin this value, for a link to prove"}
      onClick={() => togglePin(targetAt(moment$.value))}
    >
      <Pin />
    </button>
  );
}
