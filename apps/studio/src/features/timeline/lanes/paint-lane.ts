import type { FrameRange } from "@dreamscope/core";
import type { DirectoryEntity } from "@dreamscope/recording";
import { extentOf } from "../scale";
import type { LaneCanvas } from "../Track";
import { drawShape } from "./draw-shape";
import type { Spot } from "./spots";
import { drawnTicks, isRare, type Tick } from "./ticks";

const GLYPH_PIXELS = 12;
/** Ticks of an arm that lie further apart than this are separate runs, each with its letter. */
const RUN_PIXELS = 48;

interface PlacedTick {
  readonly x: number;
  readonly tick: Tick;
}

/** Only as far as the ticks have been read, so that a bare band always means silence. */
export function paintLifetimes(
  { pen, scale, height, setColour }: LaneCanvas,
  { lifetimes }: DirectoryEntity,
  read: FrameRange,
): void {
  for (const { from, to } of lifetimes) {
    const extent = extentOf(scale, {
      from: Math.max(from, read.from),
      to: Math.min(to ?? Infinity, read.to),
    });
    if (!extent) continue;
    setColour("muted", 0.09);
    pen.fillRect(extent.left, 3, extent.width, height - 6);
    setColour("muted", 0.7);
    if (from >= Math.max(scale.from, read.from)) pen.fillRect(Math.round(extent.left), 3, 1, height - 6);
    if (to !== null && to <= Math.min(scale.to, read.to))
      pen.fillRect(Math.round(extent.left + extent.width) - 1, 3, 1, height - 6);
  }
}

export function paintPortalSpace(
  { pen, scale, height, setColour }: LaneCanvas,
  stays: readonly FrameRange[],
  named: boolean,
): void {
  for (const extent of stays.map((stay) => extentOf(scale, stay))) {
    if (!extent) continue;
    setColour("arm-teleport", 0.28);
    pen.fillRect(extent.left, 0, Math.max(extent.width, 3), height);
    setColour("text");
    if (named && extent.width > 78) pen.fillText("portal space", extent.left + 7, height / 2);
  }
}

function paintGlyph({ pen, height, setColour }: LaneCanvas, { token, glyph = "" }: Tick, left: number): void {
  pen.beginPath();
  pen.roundRect(left, (height - GLYPH_PIXELS) / 2, GLYPH_PIXELS, GLYPH_PIXELS, 3);
  setColour("panel");
  pen.lineWidth = 4;
  pen.stroke();
  setColour(token);
  pen.fill();
  setColour("on-arm");
  pen.font = '700 10px "JetBrains Mono Variable", monospace';
  pen.textAlign = "center";
  pen.fillText(glyph, left + GLYPH_PIXELS / 2, height / 2 + 1);
}

function paintGlyphs(lane: LaneCanvas, rare: readonly PlacedTick[]): void {
  const lastOf = new Map<Tick, number>();
  for (const { x, tick } of rare) {
    const begins = x - (lastOf.get(tick) ?? -Infinity) > RUN_PIXELS;
    lastOf.set(tick, x);
    if (!begins || !tick.glyph) continue;
    const left = Math.round(x) + 7;
    // A letter may cover more of its own run, but no other rare tick.
    const covers = (other: PlacedTick): boolean =>
      other.tick !== tick && other.x > x && other.x < left + GLYPH_PIXELS + 6;
    if (!rare.some(covers)) paintGlyph(lane, tick, left);
  }
}

export function paintTicks(lane: LaneCanvas, spots: readonly Spot[]): void {
  const all = spots.flatMap(({ x, bits }) => drawnTicks(bits).map((tick) => ({ x, tick })));
  const rare = all.filter(({ tick }) => isRare(tick));
  for (const { x, tick } of [...all.filter((each) => !isRare(each.tick)), ...rare]) {
    lane.setColour(tick.token);
    drawShape(lane, tick.path, x);
  }
  paintGlyphs(lane, rare);
}
