// Gives each line a time, and hands the lines on in that order. A pass prints its lines by tag and not by
// time, and the position trail comes up to two minutes late, so that much of the log is held back.
import type { Guid } from "@dreamscope/core";
import type { ImportContext } from "../importer";
import { WallClock } from "./clock";
import type { Line } from "./line";
import { readUpdate } from "./position-lines";

export interface Entry {
  readonly line: Line;
  readonly record: number;
  /** Of the file that the line is in. */
  readonly context: ImportContext;
  /** As the lines printed before this one have it. */
  readonly player: Guid | undefined;
  readonly sessionsInWorld: number;
  /** Milliseconds from any origin. */
  time: number;
  /** False where the line has no clock, and was only put between its neighbours. */
  isTimed: boolean;
}

const HELD_MILLISECONDS = 125_000;
/** Bounds the memory, however dense the log is. */
const MOST_HELD = 50_000;
const NET_TICK_MILLISECONDS = 1000;

/** What begins with such a line lasts no longer than the log proves, so it takes the time of the line after. */
const opensSomething = ({ says }: Line): boolean =>
  (says.kind === "portal" && says.stage === "begun") ||
  (says.kind === "lifecycle" && says.player !== undefined);

/** Each session prints one a second. */
const pauseBefore = ({ line, sessionsInWorld }: Entry): number =>
  line.says.kind === "net-tick" ? NET_TICK_MILLISECONDS / Math.max(1, sessionsInWorld) : 0;

export class TimeOrder {
  /** Where the wall clock was first not believed, and how often. */
  jumps: { readonly first: Entry; count: number } | undefined;
  private held: Entry[] = [];
  private next = 0;
  /** Lines with no clock since the last that had one. Their `time` is the earliest that it can be. */
  private untimed: Entry[] = [];
  private trail: Entry[] = [];
  private earlierTrail = new Set<string>();
  private now = 0;
  private lastNetTick = Number.NEGATIVE_INFINITY;
  /** Added to the clock's readings, so that they go on from the lines before the first. */
  private shift: number | undefined;
  private stamped: { previous?: Entry; current?: Entry; nowBefore: number } = { nowBefore: 0 };
  private readonly clock = new WallClock((wasPrevious) => this.noteJump(wasPrevious));

  constructor(private readonly release: (entry: Entry) => void) {}

  add(entry: Entry): void {
    const { line } = entry;
    if (line.says.kind === "trail") {
      if (this.trail.push(entry) >= MOST_HELD) this.placeTrail();
      return;
    }
    if (this.trail.length > 0) this.placeTrail();
    if (line.stamp === undefined) this.addUntimed(entry);
    else this.addStamped(entry, line.stamp);
  }

  /** Hands on all that is held. */
  flush(): void {
    if (this.trail.length > 0) this.placeTrail();
    this.placeUntimed(undefined);
    this.releaseUntil(Number.POSITIVE_INFINITY);
  }

  private noteJump(wasPrevious: boolean): void {
    const { previous, current, nowBefore } = this.stamped;
    const entry = wasPrevious ? previous : current;
    if (!entry) return;
    this.jumps ??= { first: entry, count: 0 };
    this.jumps.count++;
    if (!wasPrevious) return;
    for (const each of [...this.held.slice(this.next), ...this.untimed]) {
      if (each.time <= nowBefore) continue;
      each.time = nowBefore;
      each.isTimed = false;
    }
    this.now = nowBefore;
    this.lastNetTick = Math.min(this.lastNetTick, nowBefore);
  }

  private addUntimed(entry: Entry): void {
    const { says } = entry.line;
    entry.time = this.untimed.at(-1)?.time ?? this.now;
    if (says.kind === "net-tick") {
      entry.time = Math.max(entry.time, this.lastNetTick + pauseBefore(entry));
      this.lastNetTick = entry.time;
    }
    if (says.kind === "lifecycle" && says.player) this.clock.reconnect();
    if (this.untimed.push(entry) >= MOST_HELD) this.flush();
  }

  private addStamped(entry: Entry, stamp: number): void {
    const { stamped } = this;
    stamped.previous = stamped.current;
    stamped.current = entry;
    const reading = this.clock.read(stamp, entry.line.sessionTime);
    this.shift ??= (this.untimed.at(-1)?.time ?? this.now) - reading;
    entry.time = reading + this.shift;
    entry.isTimed = true;
    stamped.nowBefore = this.now;
    if (this.untimed.length > 0) this.placeUntimed(Math.max(entry.time, this.now));
    this.insert(entry);
    this.now = Math.max(this.now, entry.time);
    // By the time before this line, which may yet turn out to be wild.
    this.releaseUntil(stamped.nowBefore - HELD_MILLISECONDS);
  }

  /** `until` is the time of the line that follows them, if one does. */
  private placeUntimed(until: number | undefined): void {
    const entries = this.untimed;
    this.untimed = [];
    if (until !== undefined) {
      const opener = entries.findIndex(({ line }) => opensSomething(line));
      let latest = until;
      for (const entry of opener < 0 ? [] : entries.slice(opener).reverse()) {
        entry.time = Math.max(entry.time, latest);
        latest -= pauseBefore(entry);
      }
      for (const entry of entries) entry.time = Math.min(entry.time, until);
      this.lastNetTick = entries.findLast(pauseBefore)?.time ?? this.lastNetTick;
    }
    for (const entry of entries) this.insert(entry);
    this.now = Math.max(this.now, entries.at(-1)?.time ?? this.now);
  }

  /** A trail that is printed twice repeats its entries. One that spans a reconnect has two clocks. */
  private placeTrail(): void {
    const printed = this.trail;
    const entries = printed.filter(({ line }) => !this.earlierTrail.has(line.text));
    this.trail = [];
    this.earlierTrail = new Set(printed.map(({ line }) => line.text));
    this.placeUntimed(undefined);
    const secondsOf = (entry: Entry | undefined): number => entry?.line.sessionTime ?? 0;
    const start = this.clock.sessionStart();
    let origin = start === undefined ? undefined : start + (this.shift ?? 0);
    let isTimed = origin !== undefined || this.shift === undefined;
    // With no clock at all, nothing says that the trail is in the past.
    origin ??= this.now - secondsOf(this.shift === undefined ? entries[0] : entries.at(-1));
    let later: Entry | undefined;
    for (const entry of entries.toReversed()) {
      if (later && secondsOf(entry) > secondsOf(later))
        [origin, isTimed] = [later.time - secondsOf(entry), false];
      entry.time = origin + secondsOf(entry);
      entry.isTimed = isTimed;
      later = entry;
    }
    this.held = [...this.held.slice(this.next), ...entries].sort((a, b) => a.time - b.time);
    this.next = 0;
    this.now = Math.max(this.now, entries.at(-1)?.time ?? this.now);
  }

  private insert(entry: Entry): void {
    const { held } = this;
    let at = held.length;
    while (at > this.next && (held[at - 1]?.time ?? 0) > entry.time) at--;
    if (at === held.length) held.push(entry);
    else held.splice(at, 0, entry);
    if (entry.line.says.kind === "object") this.putUpdatesAfterCreate(at);
  }

  /** Within one millisecond the order is the printed one, in which an update stands before its own create. */
  private putUpdatesAfterCreate(at: number): void {
    const { held } = this;
    const create = held[at];
    const says = create?.line.says;
    if (!create || says?.kind !== "object" || !says.lifetime.edge.startsWith("created")) return;
    for (let index = at - 1, after = at; index >= this.next && held[index]?.time === create.time; index--) {
      const other = held[index]?.line.says;
      const { guid, incarnation } = says.lifetime;
      if (
        other?.kind === "update" &&
        other.guid === guid &&
        readUpdate(other).stamps.instance === incarnation
      )
        held.splice(after--, 0, ...held.splice(index, 1));
    }
  }

  private releaseUntil(time: number): void {
    const { held } = this;
    for (let entry = held[this.next]; entry; entry = held[this.next]) {
      if (entry.time > time && held.length - this.next <= MOST_HELD) break;
      this.next++;
      this.release(entry);
    }
    if (this.next > 256 && this.next * 4 > held.length) {
      this.held = held.slice(this.next);
      this.next = 0;
    }
  }
}
