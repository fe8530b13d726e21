import { type ReactElement, useEffect } from "react";
import { createPortal } from "react-dom";
import { useSession } from "../../engine/session";
import { useValue } from "../../engine/use-value";
import { formatClock } from "../../ui/format";
import { describeFrames, hover$ } from "./hover";
import { unknownStretchesOf } from "./Stretches";
import { holds, xOf } from "./scale";
import { useScale } from "./Track";
import styles from "./timeline.module.css";

const MOST_LINES = 6;

/** The line under the pointer, and its read-out. */
export function Cursor(): ReactElement | null {
  const scale = useScale();
  const session = useSession();
  const hover = useValue(hover$);
  useEffect(() => () => hover$.next(null), []);
  if (!hover) return null;
  const { frame, range = { from: frame, to: frame }, clientX, clientY } = hover;
  const { frameRate } = session.manifest;
  const unknown = unknownStretchesOf(session).find((each) => holds(each, frame));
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
