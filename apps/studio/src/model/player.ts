// The player moves the view's position, and `Moments` fetches the world there. Play therefore keeps real time:
// where the worker falls behind, frames are passed over on screen and their deltas are still replayed.

import { FRAMES_PER_SECOND, type FrameRange, type Guid, toFrame } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import {
  BehaviorSubject,
  distinctUntilChanged,
  EMPTY,
  filter,
  map,
  type Observable,
  pairwise,
  startWith,
  switchMap,
} from "rxjs";
import { z } from "zod";
import { comparePositions, type Position } from "../worker/position";
import { Lifetime } from "./lifetime";
import { isAtFrameEnd, type Moments, type Movement } from "./moments";
import type { Notices } from "./notices";
import type { Preferences } from "./preferences";
import type { OpenRecording, Recordings } from "./recordings";
import type { ViewStore } from "./view";
import type { WorkerClient } from "./worker-client";

/** `searching`: stopped, while the worker looks for the event or packet to step to. */
export type PlayerState = "closed" | "paused" | "playing" | "searching";

type PlayerInput = "open" | "close" | "play" | "pause" | "search" | "searched";

/** An input that a state does not list is ignored. */
const TRANSITIONS: Record<PlayerState, Partial<Record<PlayerInput, PlayerState>>> = {
  closed: { open: "paused" },
  paused: { close: "closed", play: "playing", search: "searching" },
  playing: { close: "closed", open: "paused", pause: "paused", search: "searching" },
  searching: { close: "closed", open: "paused", play: "playing", searched: "paused" },
};

/** A frame's end, or a frame and how many of its events are applied. It is rounded, and kept within the recording. */
type Destination = number | { readonly frame: number; readonly event?: number };

type Search = (recording: OpenRecording, from: Position) => Promise<Position | null>;

interface PlayerParts {
  readonly worker: WorkerClient;
  readonly recordings: Recordings;
  readonly view: ViewStore;
  readonly moments: Moments;
  readonly notices: Notices;
  readonly preferences: Preferences;
  /** For each picture that the display shows, the milliseconds since subscribing. */
  readonly displayFrames$: Observable<number>;
}

export const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16] as const;

/** A source with no clock plays at a pace at which its entries can be followed. */
const UNTIMED_FRAMES_PER_SECOND = 10;

/** Frames a second at 1×. A cut recording has no frame rate, which an import learns at its end, but it has a clock. */
export function playbackRateOf({ manifest, frames }: Pick<OpenRecording, "manifest" | "frames">): number {
  const { frameRate, durationSeconds } = manifest;
  return (
    frameRate ?? (durationSeconds && frames > 1 ? (frames - 1) / durationSeconds : UNTIMED_FRAMES_PER_SECOND)
  );
}

/** A pause shorter than this is part of the action, and is not skipped. */
const IDLE_FRAMES = FRAMES_PER_SECOND;

/** After a hidden tab or a stall, play resumes where it was and does not leap. */
const LONGEST_TICK_SECONDS = 0.5;

/** A new loop reaches this far to each side of the playhead. */
const LOOP_REACH = 2 * FRAMES_PER_SECOND;

const side = (direction: 1 | -1): string => (direction > 0 ? "later" : "earlier");

export class Player extends Lifetime {
  readonly state$ = new BehaviorSubject<PlayerState>("closed");
  readonly playing$ = this.latestOf(
    this.state$.pipe(
      map((state) => state === "playing"),
      distinctUntilChanged(),
    ),
    false,
  );
  readonly speed$ = new BehaviorSubject<number>(1);
  readonly skipIdle$: BehaviorSubject<boolean>;
  private searches: Promise<void> = Promise.resolve();
  private idleUntil = 0;
  /** The range that the loop takes when it is switched on again. */
  private lastLoop: FrameRange | undefined;

  constructor(private readonly parts: PlayerParts) {
    super();
    this.skipIdle$ = parts.preferences.remembered("skip-idle", z.boolean(), true);
    this.own(
      parts.recordings.handle$.subscribe((handle) => {
        this.lastLoop = undefined;
        this.send(handle === undefined ? "close" : "open");
      }),
    );
    this.own(
      parts.view.current$.subscribe(({ loop }) => {
        this.lastLoop = loop ?? this.lastLoop;
      }),
    );
    const framesDue$ = this.playing$.pipe(switchMap((playing) => (playing ? this.framesDue() : EMPTY)));
    this.own(framesDue$.subscribe((frames) => this.advance(frames)));
  }

  /** Where the playhead has been sent. The moment says where it has arrived. */
  get position(): Position {
    const { frame, event } = this.view;
    return { frame, event };
  }

  /** Before its first frame, an excerpt has only the events that rebuild that frame. */
  firstFrame(): number {
    return this.recording?.manifest.excerpt?.from ?? 0;
  }

  lastFrame(): number {
    return Math.max((this.recording?.frames ?? 1) - 1, 0);
  }

  /** With the playhead outside the loop, play starts at the loop's first frame. */
  play(): void {
    const { frame, loop } = this.view;
    if (loop && (frame < loop.from || frame > loop.to)) this.restartAt(loop.from);
    this.send("play");
  }

  pause(): void {
    this.send("pause");
  }

  /** At the end of a finished recording, play starts over. */
  togglePlay(): void {
    if (this.playing$.value) {
      this.pause();
      return;
    }
    if (this.hasFinished(this.lastFrame()) && this.recording?.finished)
      this.restartAt(this.view.loop?.from ?? 0);
    this.play();
  }

  /** Moves the playhead, and with it anything else in the view. Play goes on from there. */
  seek(to: Destination, change: Partial<View> = {}): void {
    this.moveTo(to, "jump", change);
  }

  /** Moves forward as play does, at once: the deltas on the way are replayed, and a breakpoint may stop it. */
  playThrough(frame: number): void {
    this.moveTo(frame, "play");
  }

  /** Stops at a position that play has passed and the screen has not. The deltas up to it are replayed. */
  stopAt(to: Position, change: Partial<View> = {}): void {
    this.pause();
    this.moveTo(to, "step", change);
  }

  /** Stops there, as a click on anything that has a position does. */
  goTo(to: Destination, change: Partial<View> = {}): void {
    this.pause();
    this.seek(to, change);
  }

  stepFrames(count: number): void {
    this.pause();
    const frame = Math.min(this.view.frame, this.lastFrame());
    // From the middle of a frame, one step forward is that frame's end.
    this.moveTo(frame + count - (count > 0 && !this.hasFinished(frame) ? 1 : 0), "step");
  }

  stepEvent(direction: 1 | -1): void {
    this.stepTo(
      (recording, from) => this.parts.worker.ask(recording, "adjacentEvent", from, direction),
      `There is no ${side(direction)} event.`,
    );
  }

  stepPacket(direction: 1 | -1, guid: Guid | undefined = this.view.entity): void {
    if (guid === undefined) {
      this.parts.notices.notify("Select an entity to step through its packets.");
      return;
    }
    this.stepTo(
      (recording, from) => this.parts.worker.ask(recording, "adjacentPacket", from, direction, guid),
      `This entity has no ${side(direction)} packet.`,
    );
  }

  changeSpeed(direction: 1 | -1): void {
    const now = this.speed$.value;
    this.speed$.next(SPEEDS[SPEEDS.findIndex((speed) => speed >= now) + direction] ?? now);
  }

  toggleLoop(): void {
    const { frame, loop } = this.view;
    const around = {
      from: Math.max(frame - LOOP_REACH, 0),
      to: Math.min(frame + LOOP_REACH, this.lastFrame()),
    };
    this.parts.view.change({ loop: loop ? undefined : (this.lastLoop ?? around) });
  }

  setLoopEnd(end: "from" | "to"): void {
    const { frame, loop = { from: 0, to: this.lastFrame() } } = this.view;
    const from = end === "from" ? frame : loop.from <= frame ? loop.from : 0;
    const to = end === "to" ? frame : loop.to >= frame ? loop.to : this.lastFrame();
    this.parts.view.change({ loop: { from, to } });
  }

  private get recording(): OpenRecording | null {
    return this.parts.recordings.current$.value;
  }

  private get view(): View {
    return this.parts.view.current$.value;
  }

  private send(input: PlayerInput): void {
    const next = TRANSITIONS[this.state$.value][input];
    if (next) this.state$.next(next);
  }

  /** Whether the playhead is at or past the frame's last event. */
  private hasFinished(frame: number): boolean {
    const { position } = this;
    if (position.frame !== frame) return position.frame > frame;
    const moment = this.parts.moments.current$.value;
    return position.event === undefined || (comparePositions(moment, position) === 0 && isAtFrameEnd(moment));
  }

  private restartAt(frame: number): void {
    if (!this.parts.moments.stopCondition) {
      this.seek(frame);
      return;
    }
    // The breakpoint must see the deltas of this first frame too.
    this.seek({ frame, event: 0 });
    this.playThrough(frame);
  }

  private moveTo(to: Destination, movement: Movement, change: Partial<View> = {}): void {
    const wanted = typeof to === "number" ? { frame: to, event: change.event } : to;
    const frame = toFrame(Math.min(Math.max(Math.round(wanted.frame), this.firstFrame()), this.lastFrame()));
    // An event's number means nothing in another frame.
    const event = frame === wanted.frame ? wanted.event : undefined;
    this.parts.moments.move(movement, { ...change, frame, event });
  }

  /** Each search starts where the one before ended, so that no quick key press is lost. */
  private stepTo(search: Search, atEnd: string): void {
    const { recording, parts } = this;
    if (!recording) return;
    this.send("search");
    const own: Promise<void> = this.searches
      .then(async () => {
        const found = await search(recording, this.position);
        if (this.recording?.handle !== recording.handle) return;
        if (found) this.moveTo(found, "step");
        else parts.notices.notify(atEnd);
      })
      .catch(parts.notices.reportError)
      .finally(() => this.searches === own && this.send("searched"));
    this.searches = own;
  }

  /** Emits how many whole frames of the recording have come due since it last did. */
  private framesDue(): Observable<number> {
    let owed = 0;
    return this.parts.displayFrames$.pipe(
      startWith(0),
      pairwise(),
      map(([before, now]) => {
        const seconds = Math.min(Math.max(now - before, 0) / 1000, LONGEST_TICK_SECONDS);
        const frameRate = this.recording ? playbackRateOf(this.recording) : 0;
        owed = (owed % 1) + seconds * this.speed$.value * frameRate;
        return Math.floor(owed);
      }),
      filter((frames) => frames > 0),
    );
  }

  private advance(frames: number): void {
    const { recording } = this;
    if (!recording) return;
    const { frame, loop } = this.view;
    // A link's loop may reach past the slice that came with it.
    const leftLoop = loop && (frame < loop.from || this.hasFinished(Math.min(loop.to, this.lastFrame())));
    // The breakpoint has seen the loop's last frames only once they are on screen.
    const { stopCondition, current$ } = this.parts.moments;
    if (leftLoop && stopCondition && comparePositions(current$.value, this.position) !== 0) return;
    if (leftLoop) this.restartAt(loop.from);
    else this.playThrough(Math.min(frame + frames, loop?.to ?? Infinity));
    if (!loop && recording.finished && this.view.frame >= this.lastFrame()) this.pause();
    this.skipIfIdle(recording).catch(this.parts.notices.reportError);
  }

  private async skipIfIdle(recording: OpenRecording): Promise<void> {
    const { frame, eventCount } = this.parts.moments.current$.value;
    const justAsked = frame < this.idleUntil && this.idleUntil - frame <= IDLE_FRAMES;
    if (!this.skipIdle$.value || eventCount > 0 || justAsked) return;
    this.idleUntil = frame + IDLE_FRAMES;
    const next = (await this.parts.worker.ask(recording, "neighbour", frame, 1)) ?? this.lastFrame();
    const stillThere = this.playing$.value && this.view.frame >= frame && this.view.frame < next;
    if (stillThere && next - frame > IDLE_FRAMES)
      this.playThrough(Math.min(next, this.view.loop?.to ?? next));
  }
}
