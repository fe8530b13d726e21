import type { FrameRange } from "@dreamscope/core";
import { type PointerEvent, type ReactElement, useMemo } from "react";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { plural } from "../../ui/format";
import { describeFrames, type Readout } from "./hover";
import { portalSpaceOf } from "./landmarks";
import { Stretches } from "./Stretches";
import { bucketOf, clamp, extentOf, frameAtX, lengthOf, type Scale } from "./scale";
import type { Bucketed } from "./service";
import { type LaneCanvas, Painting, ScaleContext, Track, useScale } from "./Track";
import styles from "./timeline.module.css";
import { drag } from "./use-gestures";
import { showRange } from "./zoom";

const HEIGHT = 22;
const BAR_PIXELS = 4;

function paintActivity({ pen, scale, height, setColour }: LaneCanvas, { range, values }: Bucketed): void {
  const most = Math.max(1, ...values);
  setColour("muted", 0.45);
  for (const [index, events] of values.entries()) {
    const extent = events > 0 && extentOf(scale, bucketOf(range, values.length, index));
    if (!extent) continue;
    // By the square root, so that the burst at a login does not flatten the rest.
    const bar = 2 + Math.round(Math.sqrt(events / most) * (height - 7));
    const left = Math.round(extent.left);
    pen.fillRect(left, height - 1 - bar, Math.max(Math.round(extent.left + extent.width) - left - 1, 1), bar);
  }
}

function Activity(): ReactElement {
  const scale = useScale();
  const { directory } = useRecording();
  const { from, to, width } = scale;
  const { data, error } = usePacedAsk("activity", [{ from, to }, Math.ceil(width / BAR_PIXELS)]);
  function paint(lane: LaneCanvas): void {
    if (data) paintActivity(lane, data);
    lane.setColour("arm-teleport");
    for (const stay of portalSpaceOf(directory.landmarks, to)) {
      const extent = extentOf(scale, stay);
      if (extent) lane.pen.fillRect(extent.left, 2, Math.max(extent.width, 2), 2);
    }
  }
  function probe(x: number): Readout | undefined {
    const index = data ? Math.floor((frameAtX(scale, x) * data.values.length) / lengthOf(data.range)) : 0;
    const events = data?.values[index];
    if (!data || events === undefined) return undefined;
    return { range: bucketOf(data.range, data.values.length, index), lines: [plural(events, "event")] };
  }
  return (
    <Track probe={probe} error={error}>
      <Painting height={HEIGHT} paint={paint} />
    </Track>
  );
}

/** The range in sight. Its body drags to pan, and its ends to zoom. */
function Window({ shown, whole }: { shown: FrameRange; whole: Scale }): ReactElement {
  const studio = useStudio();
  const { from, to } = shown;
  const grip = (moved: (frames: number) => FrameRange) => (press: PointerEvent) =>
    drag(press.nativeEvent, (clientX) =>
      showRange(studio, moved(Math.round(((clientX - press.clientX) / whole.width) * lengthOf(whole)))),
    );
  return (
    <div
      className={styles.window}
      style={extentOf(whole, shown)}
      data-zoomed={lengthOf(shown) < lengthOf(whole)}
      role="img"
      aria-label={`In sight: ${describeFrames(shown)}`}
    >
      <i onPointerDown={grip((frames) => ({ from: clamp(from + frames, 0, to), to }))} />
      <i onPointerDown={grip((frames) => ({ from: from + frames, to: to + frames }))} />
      <i onPointerDown={grip((frames) => ({ from, to: clamp(to + frames, from, whole.to) }))} />
    </div>
  );
}

export function Overview(): ReactElement {
  const shown = useScale();
  const { frames, finished } = useRecording();
  const { width } = shown;
  const whole = useMemo(() => ({ from: 0, to: Math.max(frames - 1, 0), width }), [frames, width]);
  return (
    <div className={`${styles.row} ${styles.overview}`}>
      <span className={`muted ${styles.label}`}>{finished ? "Whole recording" : "Recording so far"}</span>
      <ScaleContext value={whole}>
        <Activity />
        <div className={styles.across}>
          <Window shown={shown} whole={whole} />
          <Stretches />
        </div>
      </ScaleContext>
    </div>
  );
}
