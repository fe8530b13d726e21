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
import { laneBitsOf, type Mark } from "./marks";
import { extend, type Span } from "./spans";
import type { Tracks } from "./tracks";

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
const READERS: readonly Measure["read"][] = MEASURE_NAMES.map((name) => MEASURES[name].read);
const DISTANCE = MEASURE_NAMES.indexOf("distance");

/** About four seconds. Closer than that, a plot reads the events. */
const SPAN_FRAMES = 128;
/** An idle entity's distance changes as the player moves. It is measured again after this many metres. */
const PLAYER_STRIDE = 2;
/** How many such measurements each event pays for, which keeps the work in step with the input. */
const MEASUREMENTS_AN_EVENT = 16;

interface Gauge {
  readonly guid: Guid;
  /** The last value of each measure; NaN for unknown. */
  readonly values: number[];
  touched: boolean;
}

const readingOf = (read: Measure["read"], entity: Entity | undefined, world: World): number =>
  Math.fround((entity && read(entity, world)) ?? Number.NaN);

export class Summariser {
  lanes: Tracks<Mark> = new Map();
  series: Tracks<Span> = new Map();
  private readonly gauges = new Map<Guid, Gauge>();
  private touched: Gauge[] = [];
  private frame = 0;
  private playerPlace: Place | undefined;
  private credit = 0;

  /** Takes over `world`, the world before the first event to come. */
  constructor(public world: World) {
    for (const [guid, entity] of world.entities) {
      this.gauges.set(guid, {
        guid,
        values: READERS.map((read) => readingOf(read, entity, world)),
        touched: false,
      });
    }
  }

  add(event: WorldEvent): void {
    if (event.frame !== this.frame) this.measure();
    this.frame = event.frame;
    this.credit += MEASUREMENTS_AN_EVENT;
    applyEvent(this.world, event);
    const { guid } = event as { guid?: Guid };
    if (isRestart(event)) this.touchAll();
    if (guid === undefined) return;
    this.touch(guid);
    const bits = laneBitsOf(event);
    if (bits) this.mark(guid, bits);
  }

  /** Goes on from another world at `frame`: an empty one where a gap begins, a keyframe where it ends. */
  jump(world: World, frame: number): void {
    this.measure();
    this.world = world;
    this.frame = frame;
    this.touchAll();
  }

  /** Takes the values as they stand at the end of the frame. */
  measure(): void {
    for (const gauge of this.touched) {
      const entity = this.world.entities.get(gauge.guid);
      for (let index = 0; index < READERS.length; index++) this.record(gauge, index, entity);
      gauge.touched = false;
      if (!entity) this.gauges.delete(gauge.guid);
    }
    this.touched = [];
    this.followPlayer();
  }

  /** Starts the next summary. */
  clear(): void {
    this.lanes = new Map();
    this.series = new Map();
  }

  private touchAll(): void {
    for (const guid of [...this.gauges.keys(), ...this.world.entities.keys()]) this.touch(guid);
  }

  private touch(guid: Guid): void {
    let gauge = this.gauges.get(guid);
    if (!gauge) {
      if (!this.world.entities.has(guid)) return;
      gauge = { guid, values: READERS.map(() => Number.NaN), touched: false };
      this.gauges.set(guid, gauge);
    }
    if (!gauge.touched) this.touched.push(gauge);
    gauge.touched = true;
  }

  private mark(guid: Guid, bits: number): void {
    const lane = trackOf(this.lanes, guid, 0);
    const last = lane[lane.length - 1];
    if (last?.frame === this.frame) last.bits |= bits;
    else lane.push({ frame: this.frame, bits });
  }

  private record(gauge: Gauge, index: number, entity: Entity | undefined): void {
    const value = readingOf(READERS[index] as Measure["read"], entity, this.world);
    if (Object.is(value, gauge.values[index])) return;
    gauge.values[index] = value;
    extend(trackOf(this.series, gauge.guid, index), this.frame, value, SPAN_FRAMES);
  }

  private followPlayer(): void {
    const player = playerOf(this.world);
    const [from, to] = [this.playerPlace, player && shownPlaceOf(player)];
    const near = from && to ? distanceBetween(from, to) < PLAYER_STRIDE : from === to;
    if (near || this.credit < this.gauges.size) return;
    this.credit -= this.gauges.size;
    this.playerPlace = to;
    for (const gauge of this.gauges.values())
      this.record(gauge, DISTANCE, this.world.entities.get(gauge.guid));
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
