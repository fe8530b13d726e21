// The view says which frame is wanted; the moment is the frame that has arrived. Everything that shows a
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
import type { Cursor } from "../worker/services/moment";
import { patchWorld } from "../worker/world-patch";
import { notify } from "./notices";
import { refreshSession, type Session, session$ } from "./session";
import { latestOf, useValue } from "./use-value";
import { view$ } from "./view";
import { ask, isCancellation } from "./worker";

export interface Moment extends Cursor {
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

export const moment$ = new BehaviorSubject<Moment>({
  handle: 0,
  frame: toFrame(0),
  time: null,
  world: createWorld(),
  eventCount: 0,
});

export const useMoment = <Part>(select: (moment: Moment) => Part): Part => useValue(moment$, select);

/** The recording as the runtime's observables: deltas while playing or stepping on, a snapshot after a seek. */
const replay = createReplay();

const replayed$ = latestOf(replay.state$, createWorld());

/** The world as the replay's `state$` last gave it. */
export const useReplayed = <Part>(select: (world: World) => Part): Part => useValue(replayed$, select);

interface Target extends Cursor {
  readonly session: Session;
}

let reached: Target | undefined;
let seeking = false;
let continuous = false;

/** Says that the next move of the playhead is play or a step, so that the deltas on the way are replayed. */
export function markContinuous(isContinuous: boolean): void {
  continuous = isContinuous;
}

function wantedTarget(): Target | undefined {
  const session = session$.value;
  if (!session) return undefined;
  const frame = toFrame(Math.min(view$.value.frame, Math.max(session.frames - 1, 0)));
  const { event } = view$.value;
  const same = reached?.session === session && reached.frame === frame && reached.event === event;
  return same ? undefined : { session, frame, event };
}

const isAfter = (a: Cursor, b: Cursor): boolean =>
  a.frame > b.frame || (a.frame === b.frame && (a.event ?? Infinity) > (b.event ?? Infinity));

/** Fetches something more for a frame, and gives the step that shows it. It must not reject. */
type Companion = (session: Session, cursor: Cursor) => Promise<() => void>;

let companion: Companion | undefined;

/** Has the companion's frame arrive together with each moment, starting with the present one. */
export function accompany(next: Companion | undefined): void {
  companion = next;
  retry();
}

function worldBeforeFrame(frame: number, last: Moment): World | undefined {
  if (last.frame === frame) return last.worldBefore;
  return last.frame === frame - 1 && last.event === undefined ? last.world : undefined;
}

async function arriveAt({ session, ...cursor }: Target): Promise<void> {
  const last = moment$.value;
  const sameRun = last.handle === session.handle;
  const since =
    continuous && sameRun && isAfter(cursor, last) ? { frame: last.frame, event: last.event } : undefined;
  const accompanying = companion?.(session, cursor);
  const { patch, deltas, gapCount, ...facts } = await ask(session, "moment", cursor, since).finally(
    async () => (await accompanying)?.(),
  );
  if (session$.value?.handle !== session.handle) return;
  const world = patchWorld(sameRun ? last.world : createWorld(), patch);
  const worldBefore = sameRun ? worldBeforeFrame(cursor.frame, last) : undefined;
  moment$.next({ ...cursor, ...facts, handle: session.handle, world, worldBefore });
  if (deltas) replay.advance(unpackTransferred(deltas), world);
  else replay.seek(world);
  if (gapCount !== session.gaps.length) await refreshSession();
}

function retry(): void {
  reached = undefined;
  void catchUp();
}

/** One seek at a time. Targets that were passed over meanwhile are never sought. */
async function catchUp(): Promise<void> {
  if (seeking) return;
  seeking = true;
  // Opening a recording sets the session and then the view; both are in place after this turn.
  await Promise.resolve();
  for (let target = wantedTarget(); target; target = wantedTarget()) {
    reached = target;
    await arriveAt(target).catch((error) => {
      if (!isCancellation(error)) notify(messageOf(error), "error", { label: "Try again", run: retry });
    });
  }
  seeking = false;
}

combineLatest([session$, view$]).subscribe(() => void catchUp());
