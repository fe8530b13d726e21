import { type ReactElement, useEffect } from "react";
import { createPortal } from "react-dom";
import { useFeatureState, useRecording } from "../../bindings/use-studio";
import { formatClock } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { describeFrames, TimelineHover } from "./hover";
import { unknownStretchesOf } from "./Stretches";
import { holds, xOf } from "./scale";
import { useScale } from "./Track";
import styles from "./timeline.module.css";

const MOST_LINES = 6;

/** The line under the pointer, and its read-out. */
export function HoverLine(): ReactElement | null {
  const timelineHover = useFeatureState(TimelineHover);
  const scale = useScale();
  const recording = useRecording();
  const hover = useValue(timelineHover.hover$);
  useEffect(() => () => timelineHover.hover$.next(null), [timelineHover]);
  if (!hover) return null;
  const { frame, range = { from: frame, to: frame }, clientX, clientY } = hover;
  const { frameRate } = recording.manifest;
  const unknown = unknownStretchesOf(recording).find((each) => holds(each, frame));
  const lines = unknown ? [`${unknown.why}: ${describeFrames(unknown)}`] : hover.lines;
  const side = clientX > innerWidth * 0.7 ? { right: innerWidth - clientX + 10 } : { left: clientX + 10 };
  const readout = (
    <div className={styles.readout} style={{ ...side, bottom: innerHeight - clientY + 10 }} role="tooltip">
      <div className="mono muted">
        {describeFrames(range)}
        {frameRate && ` · ${formatClock(range.from / frameRate)}`}
      </div>
      {lines.slice(0, MOST_LINES).join("\n")}
      {lines.length > MOST_LINES && <div className="muted">and {lines.length - MOST_LINES} more</div>}
    </div>
  );
  return (
    <>
      {holds(scale, frame) && (
        <div className={styles.cursor} style={{ translate: Math.round(xOf(scale, frame)) }} />
      )}
      {createPortal(readout, document.body)}
    </>
  );
}
