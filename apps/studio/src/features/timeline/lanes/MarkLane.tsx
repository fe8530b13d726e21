import type { ReactElement } from "react";
import { useStudio } from "../../../bindings/use-studio";
import type { Studio } from "../../../model/studio";
import { selecting } from "../../../model/view";
import type { Readout } from "../hover";
import type { Mark } from "../marks";
import { extentOf, frameAtX, holds, xOf } from "../scale";
import { type LaneCanvas, Painting, Track, useScale } from "../Track";
import { drawShape } from "./draw-shape";
import { LANE_HEIGHT } from "./ticks";

/** Mildest first, which is the order in which they are painted. */
const SHAPES: Record<Mark["tone"], string> = {
  muted: "M-1-6h2v12h-2Z",
  accent: "M-1-7H7L4.5-4 7-1H1V7H-1Z",
  warn: "M0-6 5 0 0 6-5 0Z",
  bad: "M0-6 6 6H-6Z",
};
const TONES = Object.keys(SHAPES) as Mark["tone"][];
const REACH_PIXELS = 7;
const LEAST_TEXT_PIXELS = 14;

const rangeOf = ({ frame, to = frame }: Mark): { from: number; to: number } => ({ from: frame, to });

export function goToMark(studio: Studio, { frame, event, guid, item, run }: Mark): void {
  if (run) run();
  else studio.player.goTo({ frame, event }, selecting({ guid, item }));
}

/** As much of the text before any " · " as fits, or none where fewer than ten characters do. */
function fitted(pen: CanvasRenderingContext2D, whole: string, room: number): string {
  const text = whole.split(/ · |\n/, 1)[0] ?? "";
  const share = room / pen.measureText(text).width;
  const kept = Math.floor(text.length * share) - 3;
  return share >= 1 ? text : kept >= 10 ? `${text.slice(0, kept).trimEnd()}…` : "";
}

function paintMarks(lane: LaneCanvas, marks: readonly Mark[]): void {
  const { pen, scale, height, setColour } = lane;
  for (const tone of TONES) {
    let lastDrawn = -Infinity;
    for (const mark of marks.filter((each) => each.tone === tone)) {
      const extent = mark.to !== undefined && extentOf(scale, rangeOf(mark));
      if (extent) setColour(tone, 0.16);
      if (extent) pen.fillRect(extent.left, 5, extent.width, height - 10);
      const x = xOf(scale, mark.frame);
      if (x - lastDrawn < 3) continue;
      lastDrawn = x;
      setColour(tone);
      drawShape(lane, SHAPES[tone], x);
    }
  }
  setColour("muted");
  for (const [index, mark] of marks.entries()) {
    const next = marks[index + 1];
    const left = Math.max(xOf(scale, mark.frame) + (mark.tone === "muted" ? 5 : 10), 4);
    const room = (next ? xOf(scale, next.frame) : scale.width) - left - 8;
    if (room >= LEAST_TEXT_PIXELS) pen.fillText(fitted(pen, mark.text, room), left, height / 2 + 0.5);
  }
}

export function MarkLane({ marks, error }: { marks: readonly Mark[]; error?: Error | null }): ReactElement {
  const studio = useStudio();
  const scale = useScale();
  const inSight = marks.filter((mark) => extentOf(scale, rangeOf(mark))).sort((a, b) => a.frame - b.frame);
  function probe(x: number): Readout | undefined {
    const distance = (mark: Mark): number => Math.abs(xOf(scale, mark.frame) - x);
    const near = inSight
      .filter((mark) => distance(mark) <= REACH_PIXELS)
      .sort((a, b) => TONES.indexOf(b.tone) - TONES.indexOf(a.tone) || distance(a) - distance(b));
    const found = near.length > 0 ? near : inSight.filter((mark) => holds(rangeOf(mark), frameAtX(scale, x)));
    const [first] = found;
    if (!first) return undefined;
    const acts = near.length > 0 || first.run !== undefined;
    return {
      range: rangeOf(first),
      lines: found.map(({ text }) => text),
      run: acts ? () => goToMark(studio, first) : undefined,
    };
  }
  return (
    <Track probe={probe} error={error}>
      <Painting height={LANE_HEIGHT} paint={(lane) => paintMarks(lane, inSight)} />
    </Track>
  );
}
