import type { FrameRange } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment, useRecording, useView } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import { formatCount } from "../../ui/format";
import { describeFrames } from "./hover";
import { clamp, extentOf, holds, xOf } from "./scale";
import { useScale } from "./Track";
import styles from "./timeline.module.css";

interface Unknown extends FrameRange {
  readonly why: string;
}

/** The frames that are damaged, or lie before an excerpt. */
export function unknownStretchesOf({ gaps, manifest: { excerpt } }: OpenRecording): Unknown[] {
  const before = excerpt?.from ? [{ from: 0, to: excerpt.from - 1, why: "Not in this excerpt" }] : [];
  return [...before, ...gaps.map((gap) => ({ ...gap, why: "Damaged" }))];
}

function Stretch({
  range,
  name,
  look,
}: {
  range: FrameRange;
  name: string;
  look?: string;
}): ReactElement | null {
  const extent = extentOf(useScale(), range);
  if (!extent) return null;
  return (
    <div className={look} style={extent} role="img" aria-label={`${name}: ${describeFrames(range)}`}>
      {extent.width > name.length * 7 + 12 && <span>{name}</span>}
    </div>
  );
}

/** Half the width of the label on the playhead, in pixels. */
export const playheadReach = (frame: number): number => formatCount(frame).length * 3.3 + 5;

function Playhead(): ReactElement | null {
  const scale = useScale();
  const frame = useMoment((moment) => moment.frame);
  if (!holds(scale, frame)) return null;
  const x = Math.round(xOf(scale, frame));
  const reach = playheadReach(frame);
  return (
    <div className={styles.playhead} style={{ translate: x }}>
      <span data-playhead style={{ left: clamp(x, reach - 4, scale.width - reach + 4) - x }}>
        {formatCount(frame)}
      </span>
    </div>
  );
}

/** What lies across every row: unknown stretches, the loop and the playhead. */
export function Stretches(): ReactElement {
  const unknown = unknownStretchesOf(useRecording());
  const loop = useView((view) => view.loop);
  return (
    <>
      {unknown.map((each) => (
        <Stretch key={each.why + each.from} range={each} name={each.why} look={styles.unknown} />
      ))}
      {loop && <Stretch range={loop} name="Loop" look={styles.loop} />}
      <Playhead />
    </>
  );
}
