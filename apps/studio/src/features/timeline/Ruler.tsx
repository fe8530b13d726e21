import { rangesOverlap } from "@dreamscope/core";
import type { ReactElement } from "react";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useMoment, useRecording } from "../../bindings/use-studio";
import { formatClock, formatCount, formatDuration } from "../../ui/format";
import type { Readout } from "./hover";
import { idleStretchesOf } from "./idle";
import { playheadReach, unknownStretchesOf } from "./Stretches";
import { extentOf, frameAtX, gridOf, holds, lengthOf, xOf } from "./scale";
import { Track, useScale } from "./Track";
import styles from "./timeline.module.css";

const LABEL_PIXELS = 104;
const LETTER_PIXELS = 6;
const IDLE_BUCKET_PIXELS = 3;

function Idle(): ReactElement {
  const scale = useScale();
  const recording = useRecording();
  const { from, to, width } = scale;
  const { frameRate } = recording.manifest;
  const { data } = usePacedAsk("activity", [{ from, to }, Math.ceil(width / IDLE_BUCKET_PIXELS)]);
  const unknown = unknownStretchesOf(recording);
  const stretches = (data ? idleStretchesOf(data) : []).filter(
    (idle) => !unknown.some((each) => rangesOverlap(each, idle)),
  );
  function probe(x: number): Readout | undefined {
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

/** Its label gives way to the playhead's and to the edge, since half a number would read as another. */
function GridLine({ frame, clock }: { frame: number; clock: string }): ReactElement {
  const scale = useScale();
  const x = Math.round(xOf(scale, frame));
  const count = formatCount(frame);
  const room = useMoment((moment) => {
    const [at, reach] = [xOf(scale, moment.frame), playheadReach(moment.frame)];
    const end = holds(scale, moment.frame) && at + reach > x + 4 ? at - reach : scale.width;
    const letters = (end - x - 6) / LETTER_PIXELS;
    return letters > count.length + clock.length + 1 ? "both" : letters > count.length ? "frame" : "none";
  });
  return (
    <div style={{ left: x }}>
      {room !== "none" && count} <small>{room === "both" && clock}</small>
    </div>
  );
}

export function Ruler(): ReactElement {
  const scale = useScale();
  const { frameRate } = useRecording().manifest;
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
          <GridLine key={frame} frame={frame} clock={frameRate ? clockAt(frame, frameRate) : ""} />
        ))}
      </div>
    </>
  );
}
