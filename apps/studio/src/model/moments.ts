// The view says which position is wanted; the moment is the position that has arrived. Everything that shows a
// value reads the moment, so the scene, the inspector and the plots can never show different frames.

import {
  createWorld,
  type Delta,
  type FrameRange,
  messageOf,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { unpackTransferred } from "@dreamscope/recording";
import { createReplay } from "@dreamscope/runtime";
import { BehaviorSubject, combineLatest, distinctUntilChanged } from "rxjs";
import { comparePositions, type Position } from "../worker/position";
import { patchWorld } from "../worker/world-patch";
import { Lifetime } from "./lifetime";
import type { Notices } from "./notices";
import type { OpenRecording, Recordings } from "./recordings";
import type { ViewStore } from "./view";
import { isCancellation, type WorkerClient } from "./worker-client";

export interface Moment extends Position {
  /** The run that it is from; 0 before any. */
  readonly handle: number;
  readonly time: number | null;
  readonly world: World;
  /** The world at the end of the frame before, where the playhead has just come from there. */
  readonly worldBefore?: World;
  /** How many events the frame has, and the one applied last. */
  readonly eventCount: number;
  readonly lastEvent?: WorldEvent;
  /** The damaged stretch that it lies in, where the world is empty because it is unknown. */
  readonly gap?: FrameRange;
}

export const isAtFrameEnd = ({ event, eventCount }: Moment): boolean =>
  event === undefined || event >= eventCount;

interface Target extends Position {
  readonly recording: OpenRecording;
}

/** Fetches something more for a position, and gives the step that shows it. It must not reject. */
type Companion = (recording: OpenRecording, position: Position) => Promise<() => void>;

/** How the playhead came to a position. The deltas on the way are replayed, except for a jump. */
export type Movement = "jump" | "step" | "play";

/** If play must stop after `since` and by `until`, gives the step that stops it there. */
type StopCondition = (
  recording: OpenRecording,
  since: Position,
  until: Position,
) => Promise<(() => void) | undefined>;

function worldBeforeFrame(frame: number, last: Moment): World | undefined {
  if (last.frame === frame) return last.worldBefore;
  return last.frame === frame - 1 && isAtFrameEnd(last) ? last.world : undefined;
}

/** Only the Deltas table asks, so the map waits for the first question. */
function indexerOf(played: readonly Delta[], indexes: Uint32Array): (delta: Delta) => number {
  let known: Map<Delta, number | undefined> | undefined;
  return (delta) => {
    known ??= new Map(played.map((each, at) => [each, indexes[at]]));
    return known.get(delta) ?? 0;
  };
}

/** Fetches the moment that the view wants. A running seek finishes, and only the newest waiting one follows it. */
export class Moments extends Lifetime {
  readonly current$ = new BehaviorSubject<Moment>({
    handle: 0,
    frame: toFrame(0),
    time: null,
    world: createWorld(),
    eventCount: 0,
  });
  /** The recording as the runtime's observables: deltas while playing or stepping on, a snapshot after a seek. */
  readonly replay = createReplay();
  /** Whether the newest world on `state$` must be taken whole, because the deltas before it do not lead there. */
  isSnapshot = true;
  /** The breakpoint, if one is set. */
  stopCondition: StopCondition | undefined;
  /** For a delta that `deltas$` is emitting: its place among the events of its frame. */
  indexOf: (delta: Delta) => number = () => 0;
  private readonly companions = new Set<Companion>();
  private reached: Target | undefined;
  private seeking = false;
  /** The run whose world the worker last sent, so that its next can be a patch on it. */
  private mirroredHandle: number | undefined;
  /** The kind of the move that is being made, and of the newest that was made. */
  private moving: Movement = "jump";
  private moved: Movement = "jump";
  /** A jump that is not fetched yet. Play that went on from it waits for it, so that no delta is passed over. */
  private jumpedTo: Position | undefined;

  constructor(
    private readonly worker: WorkerClient,
    private readonly recordings: Recordings,
    private readonly view: ViewStore,
    private readonly notices: Notices,
  ) {
    super();
    const position$ = view.current$.pipe(distinctUntilChanged((a, b) => comparePositions(a, b) === 0));
    this.own(
      position$.subscribe(({ frame, event }) => {
        this.moved = this.moving;
        if (this.moved === "jump") this.jumpedTo = { frame, event };
      }),
    );
    this.own(combineLatest([recordings.current$, position$]).subscribe(() => void this.catchUp()));
    this.own(() => this.replay.dispose());
  }

  /** Changes the view's position. A change that is made in any other way counts as a jump. */
  move(movement: Movement, change: Partial<View>): void {
    this.moving = movement;
    this.view.change(change);
    this.moving = "jump";
  }

  /** Has the companion's data arrive together with each moment, from the present one on. Gives the way to stop. */
  accompany(companion: Companion): () => void {
    this.companions.add(companion);
    this.retry();
    return () => void this.companions.delete(companion);
  }

  private isOpen({ handle }: OpenRecording): boolean {
    return this.recordings.current$.value?.handle === handle;
  }

  private retry(): void {
    this.reached = undefined;
    void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (this.seeking) return;
    this.seeking = true;
    // Opening a recording sets the recording and then the view; both are in place after this turn.
    await Promise.resolve();
    for (let target = this.wantedTarget(); target; target = this.wantedTarget()) {
      const movement = this.jumpedTo ? "jump" : this.moved;
      // An import that has ended is opened anew, and its events may differ from those shown while it ran.
      const isSameData = this.reached?.recording.id === target.recording.id;
      this.jumpedTo = undefined;
      this.reached = target;
      await this.arriveAt(target, movement, isSameData).catch((error) => {
        if (isCancellation(error)) return;
        this.notices.notify(messageOf(error), "error", { label: "Try again", run: () => this.retry() });
      });
    }
    this.seeking = false;
  }

  private wantedTarget(): Target | undefined {
    const recording = this.recordings.current$.value;
    if (!recording) return undefined;
    const targetAt = ({ frame, event }: Position): Target | undefined => {
      const target = { recording, frame: toFrame(Math.min(frame, Math.max(recording.frames - 1, 0))), event };
      const isReached = this.reached?.recording === recording && comparePositions(this.reached, target) === 0;
      return isReached ? undefined : target;
    };
    const jump = this.jumpedTo && targetAt(this.jumpedTo);
    if (!jump) this.jumpedTo = undefined;
    return (this.moved === "play" && jump) || targetAt(this.view.current$.value);
  }

  private async arriveAt(
    { recording, ...position }: Target,
    movement: Movement,
    isSameData: boolean,
  ): Promise<void> {
    const last = this.current$.value;
    const sameRun = this.mirroredHandle === recording.handle;
    const playsOn = movement !== "jump" && sameRun && comparePositions(position, last) >= 0;
    // The last frame of a live recording may have gained events since it was shown.
    const since = playsOn ? { frame: last.frame, event: last.event ?? last.eventCount } : undefined;
    const stop =
      since && movement === "play" ? await this.stopCondition?.(recording, since, position) : undefined;
    // During the search the user may have gone elsewhere.
    if (stop && !this.jumpedTo && this.moved === "play" && this.isOpen(recording)) {
      stop();
      return;
    }
    const accompanying = [...this.companions].map((companion) => companion(recording, position));
    const { patch, deltas, gapCount, ...facts } = await this.worker
      .ask(recording, "moment", position, since, !sameRun)
      .finally(async () => {
        for (const show of await Promise.all(accompanying)) show();
      });
    this.mirroredHandle = this.isOpen(recording) ? recording.handle : undefined;
    if (this.mirroredHandle === undefined) return;
    const played = deltas ? (unpackTransferred(deltas.packed) as Delta[]) : [];
    const world = patchWorld(sameRun ? last.world : createWorld(), patch, played);
    const worldBefore = sameRun ? worldBeforeFrame(position.frame, last) : undefined;
    this.current$.next({ ...position, ...facts, handle: recording.handle, world, worldBefore });
    this.isSnapshot = !deltas || deltas.restarted || !isSameData;
    if (deltas) {
      this.indexOf = indexerOf(played, deltas.indexes);
      this.replay.advance(played, world);
    } else this.replay.seek(world);
    if (gapCount !== recording.gaps.length) await this.recordings.refresh();
  }
}
