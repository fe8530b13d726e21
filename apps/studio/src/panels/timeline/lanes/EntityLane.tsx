import type { FrameRange } from "@dreamscope/core";
import { type DirectoryEntity, LANE_BITS } from "@dreamscope/recording";
import type { ReactElement } from "react";
import { reportError } from "../../../engine/notices";
import { useSession } from "../../../engine/session";
import { goTo } from "../../../engine/transport";
import { view$ } from "../../../engine/view";
import { ask } from "../../../engine/worker";
import type { Bucketed } from "../../../worker/services/timeline";
import type { Probe } from "../hover";
import { portalSpaceOf } from "../landmarks";
import { bucketOf, extentOf, frameAtX, holds, type Scale, xOf } from "../scale";
import { type Brush, Painting, Track, useScale } from "../Track";
import { usePacedAsk } from "../use-paced-ask";
import { selectLane } from "./open-lanes";
import { stamp } from "./stamp";
import { drawnTicks, LANE_HEIGHT, TICKS, type Tick, ticksIn } from "./ticks";

const TICK_PIXELS = 4;
const REACH_PIXELS = 5;
const GLYPH_PIXELS = 12;
const VERDICT_BITS = LANE_BITS.refused | LANE_BITS.forced;

interface Spot {
  readonly range: FrameRange;
  readonly x: number;
  readonly bits: number;
}

function spotsOf({ range, values }: Bucketed, scale: Scale, mask: number): Spot[] {
  return [...values].flatMap((value, index) => {
    const bucket = bucketOf(range, values.length, index);
    const bits = value & mask;
    if (ticksIn(bits).length === 0) return [];
    // With several frames to a tick, its own even share of the range keeps the spacing regular.
    const middle = range.from + ((index + 0.5) * (range.to - range.from + 1)) / values.length - 0.5;
    return [{ range: bucket, x: xOf(scale, bucket.from === bucket.to ? bucket.from : middle), bits }];
  });
}

function paintLifetimes({ pen, scale, height, dip }: Brush, { lifetimes }: DirectoryEntity): void {
  for (const { from, to } of lifetimes) {
    const extent = extentOf(scale, { from, to: to ?? Infinity });
    if (!extent) continue;
    dip("muted", 0.11);
    pen.fillRect(extent.left, 3, extent.width, height - 6);
    dip("muted", 0.7);
    if (from >= scale.from) pen.fillRect(Math.round(extent.left), 3, 1, height - 6);
    if (to !== null && to <= scale.to)
      pen.fillRect(Math.round(extent.left + extent.width) - 1, 3, 1, height - 6);
  }
}

function paintPortalSpace({ pen, scale, height, dip }: Brush, stays: readonly FrameRange[]): void {
  for (const extent of stays.map((stay) => extentOf(scale, stay))) {
    if (!extent) continue;
    dip("arm-teleport", 0.35);
    pen.fillRect(extent.left, 0, Math.max(extent.width, 3), height);
    dip("text");
    if (extent.width > 90) pen.fillText("portal space", extent.left + 12, height / 2);
  }
}

function paintTicks(brush: Brush, spots: readonly Spot[]): void {
  const { pen, height, dip } = brush;
  const drawn = spots.flatMap(({ x, bits }) => drawnTicks(bits).map((tick) => ({ x, tick })));
  for (const { x, tick } of drawn) {
    dip(tick.token);
    stamp(brush, tick.path, x);
  }
  const lastOf = new Map<Tick, number>();
  let free = -Infinity;
  pen.font = '700 10px "JetBrains Mono Variable", monospace';
  pen.textAlign = "center";
  for (const { x, tick } of drawn) {
    const begins = x - (lastOf.get(tick) ?? -Infinity) > 4 * GLYPH_PIXELS;
    lastOf.set(tick, x);
    if (!tick.glyph || !begins || x < free) continue;
    const left = Math.round(x) + 7;
    // A letter may cover more of its own run, but no other rare tick.
    if (
      drawn.some(
        (other) =>
          other.tick.glyph && other.tick !== tick && other.x > x && other.x < left + GLYPH_PIXELS + 4,
      )
    )
      continue;
    dip(tick.token);
    pen.beginPath();
    pen.roundRect(left, (height - GLYPH_PIXELS) / 2, GLYPH_PIXELS, GLYPH_PIXELS, 3);
    pen.fill();
    dip("on-arm");
    pen.fillText(tick.glyph, left + GLYPH_PIXELS / 2, height / 2 + 1);
    free = left + GLYPH_PIXELS;
  }
}

/** The tick within reach of the pointer; of several, a rare one. */
function spotNear(spots: readonly Spot[], x: number): Spot | undefined {
  const isRare = ({ bits }: Spot): boolean =>
    ticksIn(bits).some(({ glyph, bit }) => glyph || bit & VERDICT_BITS);
  const cost = (spot: Spot): number => Math.abs(spot.x - x) - (isRare(spot) ? REACH_PIXELS : 0);
  return spots.filter((spot) => Math.abs(spot.x - x) <= REACH_PIXELS).sort((a, b) => cost(a) - cost(b))[0];
}

interface Props {
  readonly entity: DirectoryEntity;
  readonly isPlayer: boolean;
  /** The `LANE_BITS` to show. */
  readonly mask?: number;
}

const ALL_BITS = TICKS.reduce((bits, { bit }) => bits | bit, 0);

export function EntityLane({ entity, isPlayer, mask = ALL_BITS }: Props): ReactElement {
  const scale = useScale();
  const session = useSession();
  const { guid } = entity;
  const { from, to, width } = scale;
  const { data, error } = usePacedAsk("lane", [guid, { from, to }, Math.ceil(width / TICK_PIXELS)]);
  const spots = data ? spotsOf(data, scale, mask) : [];
  const stays = isPlayer ? portalSpaceOf(session.directory.landmarks, session.frames - 1) : [];

  async function goToTick({ range, bits }: Spot): Promise<void> {
    const clicked = view$.value.frame;
    const ticks = ticksIn(bits);
    const wanted = ticks.find(({ bit }) => bit & VERDICT_BITS) ?? ticks[0];
    const frame = await ask(session, "firstInLane", guid, range, wanted?.bit ?? bits);
    if (frame !== null && view$.value.frame === clicked) goTo(frame);
  }

  function probe(x: number): Probe {
    const frame = frameAtX(scale, x);
    const spot = spotNear(spots, x);
    const life = entity.lifetimes.find((each) => frame >= each.from && frame <= (each.to ?? Infinity));
    const incarnation = life?.incarnation === undefined ? "In the world" : `Incarnation ${life.incarnation}`;
    const lines = [
      ...ticksIn(spot?.bits ?? 0).map(({ label }) => label),
      ...(stays.some((stay) => holds(stay, frame)) ? ["In portal space"] : []),
      life
        ? `${incarnation}, from frame ${life.from}${life.to === null ? "" : ` to ${life.to}`}`
        : "Not in the world",
    ];
    function run(): void {
      selectLane(guid);
      if (spot) goToTick(spot).catch(reportError);
    }
    return { range: spot?.range, lines, run };
  }

  function paint(brush: Brush): void {
    paintLifetimes(brush, entity);
    paintPortalSpace(brush, stays);
    paintTicks(brush, spots);
  }

  return (
    <Track probe={probe} error={error}>
      <Painting height={LANE_HEIGHT} paint={paint} />
    </Track>
  );
}
