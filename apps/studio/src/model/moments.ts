// The view says which position is wanted; the moment is the position that has arrived. Everything that shows a
// value reads the moment, so the scene, the inspector and the plots can never show different frames.

import {
  createWorld,
  type FrameRange,
  messageOf,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { unpackTransferred } from "@dreamscope/recording";
import { createReplay } from "@dreamscope/runtime";
import { BehaviorSubject, combineLatest } from "rxjs";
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

interface Target extends Position {
  readonly recording: OpenRecording;
}

/** Fetches something more for a position, and gives the step that shows it. It must not reject. */
type Companion = (recording: OpenRecording, position: Position) => Promise<() => void>;

function worldBeforeFrame(frame: number, last: Moment): World | undefined {
  if (last.frame === frame) return last.worldBefore;
  return last.frame === frame - 1 && last.event === undefined ? last.world : undefined;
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
  /** The world as the replay's `state$` last gave it. */
  readonly replayed$ = this.latestOf(this.replay.state$, createWorld());
  /** Whether the newest move of the playhead is play or a step, whose deltas are replayed, and not a jump. */
  continuous = false;
  private readonly companions = new Set<Companion>();
  private reached: Target | undefined;
  private seeking = false;

  constructor(
    private readonly worker: WorkerClient,
    private readonly recordings: Recordings,
    private readonly view: ViewStore,
    private readonly notices: Notices,
  ) {
    super();
    this.own(combineLatest([recordings.current$, view.current$]).subscribe(() => void this.catchUp()));
    this.own(() => this.replay.dispose());
  }

  /** Has the companion's data arrive together with each moment, from the present one on. Gives the way to stop. */
  accompany(companion: Companion): () => void {
    this.companions.add(companion);
    this.retry();
    return () => void this.companions.delete(companion);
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
      this.reached = target;
      await this.arriveAt(target).catch((error) => {
        if (isCancellation(error)) return;
        this.notices.notify(messageOf(error), "error", { label: "Try again", run: () => this.retry() });
      });
    }
    this.seeking = false;
  }

  private wantedTarget(): Target | undefined {
    const recording = this.recordings.current$.value;
    if (!recording) return undefined;
    const { frame, event } = this.view.current$.value;
    const target = { recording, frame: toFrame(Math.min(frame, Math.max(recording.frames - 1, 0))), event };
    return this.reached?.recording === recording && comparePositions(this.reached, target) === 0
      ? undefined
      : target;
  }

  private async arriveAt({ recording, ...position }: Target): Promise<void> {
    const last = this.current$.value;
    const sameRun = last.handle === recording.handle;
    const playsOn = this.continuous && sameRun && comparePositions(position, last) > 0;
    const since = playsOn ? { frame: last.frame, event: last.event } : undefined;
    const accompanying = [...this.companions].map((companion) => companion(recording, position));
    const { patch, deltas, gapCount, ...facts } = await this.worker
      .ask(recording, "moment", position, since)
      .finally(async () => {
        for (const show of await Promise.all(accompanying)) show();
      });
    if (this.recordings.current$.value?.handle !== recording.handle) return;
    const world = patchWorld(sameRun ? last.world : createWorld(), patch);
    const worldBefore = sameRun ? worldBeforeFrame(position.frame, last) : undefined;
    this.current$.next({ ...position, ...facts, handle: recording.handle, world, worldBefore });
    if (deltas) this.replay.advance(unpackTransferred(deltas), world);
    else this.replay.seek(world);
    if (gapCount !== recording.gaps.length) await this.recordings.refresh();
  }
}
