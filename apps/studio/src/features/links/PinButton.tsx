import type { PinSubject, PinTarget } from "@dreamscope/evidence";
import { Pin } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useMoment, useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "./links.module.css";
import { isPinned, PinStore } from "./pins";

interface Props {
  readonly subject: PinSubject;
  readonly path: string;
  readonly label?: string;
}

/** Pins the value as it is at the moment on screen. */
export function PinButton({ subject, path, label = path }: Props): ReactElement {
  const studio = useStudio();
  const pinStore = useFeatureState(PinStore);
  const pins = useValue(pinStore.pins$);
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
      onClick={() => pinStore.togglePin(targetAt(studio.moment$.value))}
    >
      <Pin />
    </button>
  );
}
