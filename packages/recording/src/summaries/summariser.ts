// Sums events up into lanes and series. The writer stores the result; a reader runs the same code over
// whatever stretch has none stored, such as the end of a live recording.
import {
  applyEvent,
  distanceBetween,
  type Entity,
  type Guid,
  isRestart,
  MEASURES,
  type Measure,
  type MeasureName,
  type Place,
  playerOf,
  shownPlaceOf,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { Gauge } from "./gauge";
import { laneBitsOf, type Mark } from "./marks";
import type { Span } from "./spans";
import type { Tracks } from "./tracks";

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
const READERS: readonly Measure["read"][] = MEASURE_NAMES.map((name) => MEASURES[name].read);
const DISTANCE = MEASURE_NAMES.indexOf("distance");

/** A bit for each measure, so there can be 31. */
const ALL_MEASURES = 2 ** MEASURE_NAMES.length - 1;
/** Bodies and steps come every frame, and cannot change these. */
const SLOW_MEASURES = /^(serverPosition\.|route\.|resolve\.|queue\.(depth|failCount)|leash\.(start|max))/;
const EVERY_FRAME = MEASURE_NAMES.reduce(
  (mask, name, index) => (SLOW_MEASURES.test(name) ? mask : mask | (1 << index)),
  0,
);

/** An idle entity's distance changes as the player moves. It is measured again after this many metres. */
const PLAYER_STRIDE = 2;
/** How many such measurements each event pays for, which keeps the work in step with the input. */
const MEASUREMENTS_AN_EVENT = 16;

/**
 * An entity that has not moved for a minute, five landblocks away, is left behind. Its distance is kept only to
 * within a share of itself, or hours of travel would store a value for every such entity every few seconds.
 */
const LEFT_BEHIND = { frames: 1800, metres: 960, tolerance: 0.02 };
/** About 5 MB. The spans that events begin are bounded by the events in a summary; these need their own bound. */
const MOST_IDLE_SPANS = 50_000;

const readingOf = (read: Measure["read"], entity: Entity | undefined, world: World): number =>
  Math.fround((entity && read(entity, world)) ?? Number.NaN);

export class Summariser {
  lanes: Tracks<Mark> = new Map();
  series: Tracks<Span> = new Map();
  /** By signed GUID, which a map finds several times faster. */
  private readonly gauges = new Map<number, Gauge>();
  private touched: Gauge[] = [];
  private frame = 0;
  private playerPlace: Place | undefined;
  private credit = 0;
  /** Spans in `series` that only the player's movement began. */
  private idleSpans = 0;

  /** Takes over `world`, the world before the first event to come. */
  constructor(public world: World) {
    for (const [guid, entity] of world.entities) {
      this.gauges.set(
        guid | 0,
        new Gauge(
          guid,
          READERS.map((read) => readingOf(read, entity, world)),
        ),
      );
    }
  }

  /** Whether the summary should end now, to bound the writer's memory. */
  get isFull(): boolean {
    return this.idleSpans >= MOST_IDLE_SPANS;
  }

  add(event: WorldEvent): void {
    if (event.frame !== this.frame) this.endFrame();
    this.frame = event.frame;
    this.credit += MEASUREMENTS_AN_EVENT;
    applyEvent(this.world, event);
    const { guid } = event as { guid?: Guid };
    if (isRestart(event)) this.touchAll();
    if (guid === undefined) return;
    this.touch(guid, event.type === "body" || event.type === "step" ? EVERY_FRAME : ALL_MEASURES);
    const bits = laneBitsOf(event);
    if (bits) this.mark(guid, bits);
  }

  /** Goes on from another world at `frame`: an empty one where a gap begins, a keyframe where it ends. */
  jump(world: World, frame: number): void {
    this.endFrame();
    this.world = world;
    this.frame = frame;
    this.touchAll();
  }

  /** Brings `series` up to date with the values as they stand. */
  measure(): void {
    this.endFrame();
    for (const gauge of this.gauges.values()) gauge.settle();
  }

  /** Starts the next summary. */
  clear(): void {
    this.lanes = new Map();
    this.series = new Map();
    this.idleSpans = 0;
    for (const gauge of this.gauges.values()) gauge.release();
  }

  private endFrame(): void {
    const { world } = this;
    for (const gauge of this.touched) {
      const entity = world.entities.get(gauge.guid);
      const stale = entity ? gauge.stale : ALL_MEASURES;
      for (let rest = stale; rest !== 0; rest &= rest - 1) {
        const index = 31 - Math.clz32(rest & -rest);
        this.record(gauge, index, this.read(index, entity));
      }
      gauge.stale = 0;
      if (entity) continue;
      gauge.settle();
      this.gauges.delete(gauge.guid | 0);
    }
    this.touched = [];
    this.followPlayer();
  }

  private touchAll(): void {
    for (const { guid } of [...this.gauges.values(), ...this.world.entities.values()])
      this.touch(guid, ALL_MEASURES);
  }

  private touch(guid: Guid, measures: number): void {
    let gauge = this.gauges.get(guid | 0);
    if (!gauge) {
      if (!this.world.entities.has(guid)) return;
      gauge = new Gauge(
        guid,
        READERS.map(() => Number.NaN),
      );
      this.gauges.set(guid | 0, gauge);
    }
    if (gauge.stale === 0) this.touched.push(gauge);
    gauge.stale |= measures;
  }

  private mark(guid: Guid, bits: number): void {
    const lane = trackOf(this.lanes, guid, 0);
    const last = lane[lane.length - 1];
    if (last?.frame === this.frame) last.bits |= bits;
    else lane.push({ frame: this.frame, bits });
  }

  /** Whether the value began a span. */
  private record(gauge: Gauge, index: number, value: number): boolean {
    if (gauge.follow(index, this.frame, value)) return false;
    gauge.begin(index, this.frame, value, trackOf(this.series, gauge.guid, index));
    return true;
  }

  private read(index: number, entity: Entity | undefined): number {
    return readingOf(READERS[index] as Measure["read"], entity, this.world);
  }

  private followPlayer(): void {
    const player = playerOf(this.world);
    const [from, to] = [this.playerPlace, player && shownPlaceOf(player)];
    const near = from && to ? distanceBetween(from, to) < PLAYER_STRIDE : from === to;
    if (near || this.credit < this.gauges.size) return;
    this.credit -= this.gauges.size;
    this.playerPlace = to;
    for (const gauge of this.gauges.values()) {
      const entity = this.world.entities.get(gauge.guid);
      const distance = this.read(DISTANCE, entity);
      const isCloseEnough = Math.abs(distance - gauge.last(DISTANCE)) < distance * LEFT_BEHIND.tolerance;
      if (isCloseEnough && entity && this.isLeftBehind(entity, distance)) continue;
      if (this.record(gauge, DISTANCE, distance)) this.idleSpans++;
    }
  }

  private isLeftBehind(entity: Entity, distance: number): boolean {
    if (distance < LEFT_BEHIND.metres) return false;
    const moved = MEASURES.distance.origin(entity)?.frame ?? this.frame;
    return this.frame - moved > LEFT_BEHIND.frames;
  }
}

function trackOf<Entry>(tracks: Tracks<Entry>, guid: Guid, number: number): Entry[] {
  let own = tracks.get(guid);
  if (!own) {
    own = [];
    tracks.set(guid, own);
  }
  own[number] ??= [];
  return own[number];
}
