// Sums events up into lanes and series. The writer stores the result; a reader runs the same code over
// whatever stretch has none stored, such as the end of a live recording.
import {
  applyEventInRun,
  distanceBetween,
  type Entity,
  type EventOf,
  type EventType,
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
import { laneBitsOf, MARK_ROWS } from "./marks";
import { SPAN_ROWS } from "./spans";
import { readTickMeasures, TICK_MEASURES } from "./tick-measures";
import { TrackTable } from "./track-table";

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
const READERS: readonly Measure["read"][] = MEASURE_NAMES.map((name) => MEASURES[name].read);
const DISTANCE = MEASURE_NAMES.indexOf("distance");

/** A bit for each measure, so there can be 31. */
const ALL_MEASURES = 2 ** MEASURE_NAMES.length - 1;
const TICK_INDEXES = TICK_MEASURES.map((name) => MEASURE_NAMES.indexOf(name));
/** Bodies and steps come every frame, and can change no others. */
const EVERY_FRAME = TICK_INDEXES.reduce((mask, index) => mask | (1 << index), 1 << DISTANCE);

const measuresUnder = (path: string): number =>
  MEASURE_NAMES.reduce(
    (mask, name, index) => (name.startsWith(path) ? mask | (1 << index) : mask),
    EVERY_FRAME,
  );

/** What the frequent events can change. After any that is not listed, all is measured again. */
const CHANGED_BY = new Map<EventType, number>([
  ["body", EVERY_FRAME],
  ["step", EVERY_FRAME],
  ["log", EVERY_FRAME],
  ["position", measuresUnder("serverPosition.")],
  ["route", measuresUnder("route.")],
]);

/** An idle entity's distance changes as the player moves. It is measured again after this many metres. */
const PLAYER_STRIDE = 2;
/** How many such measurements each event pays for, which keeps the work in step with the input. */
const MEASUREMENTS_AN_EVENT = 16;

/**
 * An entity that has not moved for a minute, five landblocks away, is left behind. Its distance is kept only to
 * within a share of itself, or hours of travel would store a value for every such entity every few seconds.
 */
const LEFT_BEHIND = { frames: 1800, metres: 960, tolerance: 0.02 };
/** About 2 MB. The spans that events begin are bounded by the events in a summary; these need their own bound. */
const MOST_IDLE_SPANS = 50_000;

const readingOf = (read: Measure["read"], entity: Entity | undefined, world: World): number =>
  Math.fround((entity && read(entity, world)) ?? Number.NaN);

const distanceOf = (player: Place | undefined, place: Place | undefined): number =>
  player && place ? Math.fround(distanceBetween(player, place)) : Number.NaN;

export class Summariser {
  readonly lanes = new TrackTable(MARK_ROWS);
  /** Whole only after `measure`. */
  readonly series = new TrackTable(SPAN_ROWS);
  /** By signed GUID, which a map finds several times faster. */
  private readonly gauges = new Map<number, Gauge>();
  private touched: Gauge[] = [];
  /** A step and its body come together. */
  private lastTicked: Gauge | undefined;
  private readonly tickValues = new Float32Array(TICK_MEASURES.length);
  private frame = 0;
  private playerPlace: Place | undefined;
  private credit = 0;
  /** Spans in `series` that only the player's movement began. */
  private idleSpans = 0;

  /** Takes over `world`, the world before the first event to come. */
  constructor(public world: World) {
    for (const [guid, entity] of world.entities) {
      const gauge = new Gauge(
        guid,
        this.series,
        READERS.map((read) => readingOf(read, entity, world)),
      );
      this.gauges.set(guid | 0, Object.assign(gauge, { entity, place: shownPlaceOf(entity) }));
    }
  }

  /** Whether the summary should end now, to bound the writer's memory. */
  get isFull(): boolean {
    return this.idleSpans >= MOST_IDLE_SPANS;
  }

  add(event: WorldEvent): void {
    const { frame, type } = event;
    if (frame !== this.frame) this.endFrame();
    this.frame = frame;
    this.credit += MEASUREMENTS_AN_EVENT;
    if (type === "body" || type === "step") this.addTick(event);
    else if (type !== "message") this.addOther(event);
  }

  private addTick(event: EventOf<"body" | "step">): void {
    const { guid } = event;
    const gauge =
      this.lastTicked?.guid === guid && this.lastTicked.own ? this.lastTicked : this.gauges.get(guid | 0);
    if (gauge?.own) {
      if (event.type === "body") gauge.own.body = event;
      else gauge.own.step = event;
      this.markStale(gauge, EVERY_FRAME);
      this.lastTicked = gauge;
    } else this.addOther(event);
  }

  private addOther(event: WorldEvent): void {
    const { guid } = event as { guid?: Guid };
    const known = guid === undefined ? undefined : this.gauges.get(guid | 0);
    const own = applyEventInRun(this.world, event, known?.own);
    if (isRestart(event)) this.touchAll();
    if (guid === undefined) return;
    const gauge = known ?? this.gaugeOf(guid);
    if (gauge) {
      gauge.own = own;
      this.markStale(gauge, CHANGED_BY.get(event.type) ?? ALL_MEASURES);
    }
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
    this.lanes.clear();
    this.series.clear();
    this.idleSpans = 0;
    for (const gauge of this.gauges.values()) gauge.release();
  }

  private endFrame(): void {
    const { world } = this;
    const player = playerOf(world);
    const playerPlace = player && shownPlaceOf(player);
    for (const gauge of this.touched) {
      const entity = gauge.own ?? world.entities.get(gauge.guid);
      gauge.entity = entity;
      gauge.place = entity && shownPlaceOf(entity);
      if (entity) this.measureTick(gauge, entity, playerPlace);
      for (let rest = entity ? gauge.stale & ~EVERY_FRAME : ALL_MEASURES; rest !== 0; rest &= rest - 1) {
        const index = 31 - Math.clz32(rest & -rest);
        this.record(gauge, index, this.read(index, entity));
      }
      gauge.stale = 0;
      if (entity) continue;
      gauge.settle();
      this.gauges.delete(gauge.guid | 0);
    }
    this.touched = [];
    this.followPlayer(playerPlace);
  }

  private measureTick(gauge: Gauge, entity: Entity, playerPlace: Place | undefined): void {
    const { tickValues } = this;
    readTickMeasures(entity, this.world, tickValues);
    for (let at = 0; at < tickValues.length; at++)
      this.record(gauge, TICK_INDEXES[at] as number, tickValues[at] as number);
    this.record(gauge, DISTANCE, distanceOf(playerPlace, gauge.place));
  }

  private touchAll(): void {
    for (const guid of this.world.entities.keys()) this.gaugeOf(guid);
    for (const gauge of this.gauges.values()) {
      gauge.own = undefined;
      this.markStale(gauge, ALL_MEASURES);
    }
  }

  private gaugeOf(guid: Guid): Gauge | undefined {
    let gauge = this.gauges.get(guid | 0);
    if (!gauge) {
      if (!this.world.entities.has(guid)) return undefined;
      gauge = new Gauge(
        guid,
        this.series,
        READERS.map(() => Number.NaN),
      );
      this.gauges.set(guid | 0, gauge);
    }
    return gauge;
  }

  private markStale(gauge: Gauge, measures: number): void {
    if (gauge.stale === 0) this.touched.push(gauge);
    gauge.stale |= measures;
  }

  private mark(guid: Guid, bits: number): void {
    const { lanes, frame } = this;
    const newest = lanes.newest(guid, 0);
    const isSameFrame = newest > 0 && lanes.numbers[newest] === frame;
    const at = isSameFrame ? newest : lanes.add(guid, 0);
    lanes.numbers[at] = frame;
    lanes.numbers[at + 1] = isSameFrame ? (lanes.numbers[at + 1] as number) | bits : bits;
  }

  /** Whether the value began a span. */
  private record(gauge: Gauge, index: number, value: number): boolean {
    if (gauge.follow(index, this.frame, value)) return false;
    gauge.begin(index, this.frame, value);
    return true;
  }

  private read(index: number, entity: Entity | undefined): number {
    return readingOf(READERS[index] as Measure["read"], entity, this.world);
  }

  private followPlayer(to: Place | undefined): void {
    const from = this.playerPlace;
    const near = from && to ? distanceBetween(from, to) < PLAYER_STRIDE : from === to;
    if (near || this.credit < this.gauges.size) return;
    this.credit -= this.gauges.size;
    this.playerPlace = to;
    for (const gauge of this.gauges.values()) {
      const { entity, place } = gauge;
      if (!place) continue;
      const distance = distanceOf(to, place);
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
