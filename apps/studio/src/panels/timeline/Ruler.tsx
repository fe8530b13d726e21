import type { ReactElement } from "react";
import { useSession } from "../../engine/session";
import { formatClock, formatCount, formatDuration } from "../../ui/format";
import type { Probe } from "./hover";
import { idleStretchesOf } from "./idle";
import { unknownStretchesOf } from "./Stretches";
import { extentOf, frameAtX, gridOf, holds, lengthOf, xOf } from "./scale";
import { Track, useScale } from "./Track";
import styles from "./timeline.module.css";
import { usePacedAsk } from "./use-paced-ask";

const LABEL_PIXELS = 104;
const IDLE_BUCKET_PIXELS = 3;

function Idle(): ReactElement {
  const scale = useScale();
  const session = useSession();
  const { from, to, width } = scale;
  const { frameRate } = session.manifest;
  const { data } = usePacedAsk("activity", [{ from, to }, Math.ceil(width / IDLE_BUCKET_PIXELS)]);
  const unknown = unknownStretchesOf(session);
  const stretches = (data ? idleStretchesOf(data) : []).filter(
    (idle) => !unknown.some((each) => each.from <= idle.to && each.to >= idle.from),
  );
  function probe(x: number): Probe | undefined {
    const range = stretches.find((each) => holds(each, frameAtX(scale, x)));
    const time = range && frameRate ? ` for ${formatDuration(lengthOf(range) / frameRate)}` : "";
    return range && { range, lines: [`Idle${time}: no event`] };
  }
  return (
    <Track probe={probe}>
      {stretches.map((range) => {
        const extent = extentOf(scale, range);
        return extent && <div key={range.from} className={styles.idle} style={extent} data-idle />;
      })}
    </Track>
  );
}

export function Ruler(): ReactElement {
  const scale = useScale();
  const { frameRate } = useSession().manifest;
  const frames = gridOf(scale, LABEL_PIXELS);
  const step = (frames[1] ?? Infinity) - (frames[0] ?? 0);
  // Steps of whole seconds or more need no milliseconds.
  const clockAt = (frame: number, rate: number): string =>
    formatClock(frame / rate).slice(0, step >= 10 * rate ? -4 : step >= rate ? -2 : undefined);
  return (
    <>
      <Idle />
      <div className={`${styles.across} ${styles.grid}`} aria-hidden>
        {frames.map((frame) => (
          <div key={frame} style={{ left: Math.round(xOf(scale, frame)) }}>
            {xOf(scale, frame) < scale.width - LABEL_PIXELS * 0.9 && (
              <>
                {formatCount(frame)} <small>{frameRate && clockAt(frame, frameRate)}</small>
              </>
            )}
          </div>
        ))}
      </div>
    </>
  );
}
