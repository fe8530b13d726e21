import type { ReactElement } from "react";
import { useMoment, useRecording, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import styles from "./playback.module.css";

/** Covers the scene, so that an empty world is not taken for one in which nothing exists. */
export function GapNotice(): ReactElement | null {
  const studio = useStudio();
  const from = useMoment(({ gap }) => gap?.from);
  const to = useMoment(({ gap }) => gap?.to);
  const { frames } = useRecording();
  if (from === undefined || to === undefined) return null;
  const onward = to + 1 < frames ? to + 1 : from - 1;
  return (
    <div className={styles.gap} role="status" aria-label="Gap">
      <strong className="warn">The recording is damaged here</strong>
      <span>
        The world is unknown in frames {formatCount(from)} to {formatCount(to)}.
      </span>
      {onward >= 0 && (
        <button type="button" className="button" onClick={() => studio.player.goTo(onward)}>
          Go to frame {formatCount(onward)}
        </button>
      )}
    </div>
  );
}
