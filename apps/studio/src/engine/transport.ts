import { FRAMES_PER_SECOND, type Guid, toFrame } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import { z } from "zod";
import type { Cursor } from "../worker/services/moment";
import { markContinuous, moment$ } from "./moment";
import { notify, reportError } from "./notices";
import { remembered } from "./preferences";
import { type Session, session$ } from "./session";
import { changeView, view$ } from "./view";
import { ask } from "./worker";

export const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16] as const;

export const playing$ = new BehaviorSubject(false);
export const speed$ = new BehaviorSubject<number>(1);
export const skipIdle$ = remembered("skip-idle", z.boolean(), true);

/** A source with no even clock plays at a pace at which its entries can be followed. */
export const UNTIMED_FRAMES_PER_SECOND = 10;
/** A pause shorter than this is part of the action, and is not skipped. */
const IDLE_FRAMES = FRAMES_PER_SECOND;
/** After a hidden tab or a stall, play resumes where it was and does not leap. */
const LONGEST_TICK_SECONDS = 0.5;

export const lastFrame = (): number => Math.max((session$.value?.frames ?? 1) - 1, 0);

/** Before its first frame, an excerpt has only the events that rebuild that frame. */
export const firstFrame = (): number => session$.value?.manifest.excerpt?.from ?? 0;

function moveTo(frame: number, change: Partial<View>, continuous: boolean): void {
  markContinuous(continuous);
  changeView({
    event: undefined,
    ...change,
    frame: toFrame(Math.min(Math.max(Math.round(frame), firstFrame()), lastFrame())),
  });
}

/** Moves the playhead, and with it anything else in the view. Play goes on from there. */
export const seek = (frame: number, change: Partial<View> = {}): void => moveTo(frame, change, false);

export const pause = (): void => playing$.next(false);

/** Stops at a frame, as a click on anything that has one does. */
export function goTo(frame: number, change: Partial<View> = {}): void {
  pause();
  seek(frame, change);
}

export function stepFrames(count: number): void {
  pause();
  const { frame, event } = view$.value;
  // From the middle of a frame, one step on is that frame's end.
  moveTo(Math.min(frame, lastFrame()) + count - (count > 0 && event !== undefined ? 1 : 0), {}, true);
}

let searches: Promise<void> = Promise.resolve();

/** Each search starts where the one before ended, so that no quick key press is lost. */
function stepTo(search: (session: Session, from: Cursor) => Promise<Cursor | null>, atEnd: string): void {
  pause();
  searches = searches
    .then(async () => {
      const { frame, event } = view$.value;
      const found = session$.value && (await search(session$.value, { frame, event }));
      if (found) moveTo(found.frame, { event: found.event }, true);
      else notify(atEnd);
    })
    .catch(reportError);
}

const side = (direction: 1 | -1): string => (direction > 0 ? "later" : "earlier");

export function stepEvent(direction: 1 | -1): void {
  stepTo(
    (session, from) => ask(session, "adjacentEvent", from, direction),
    `There is no ${side(direction)} event.`,
  );
}

export function stepPacket(direction: 1 | -1, guid: Guid | undefined = view$.value.entity): void {
  if (guid === undefined) {
    notify("Select an entity to step through its packets.");
    return;
  }
  stepTo(
    async (session, from) => {
      const frame = await ask(session, "neighbour", from.frame, direction, guid);
      return frame === null ? null : { frame };
    },
    `This entity has no ${side(direction)} packet.`,
  );
}

export function togglePlay(): void {
  if (!playing$.value && view$.value.frame >= lastFrame() && session$.value?.finished)
    seek(view$.value.loop?.from ?? 0);
  playing$.next(!playing$.value);
}

export function changeSpeed(direction: 1 | -1): void {
  speed$.next(SPEEDS[SPEEDS.findIndex((speed) => speed >= speed$.value) + direction] ?? speed$.value);
}

/** A new loop reaches this far to each side of the playhead. */
const LOOP_REACH = 2 * FRAMES_PER_SECOND;

export function toggleLoop(): void {
  const { frame, loop } = view$.value;
  const around = { from: Math.max(frame - LOOP_REACH, 0), to: Math.min(frame + LOOP_REACH, lastFrame()) };
  changeView({ loop: loop ? undefined : around });
}

export function setLoopEnd(end: "from" | "to"): void {
  const { frame, loop = { from: 0, to: lastFrame() } } = view$.value;
  const from = end === "from" ? frame : loop.from <= frame ? loop.from : 0;
  const to = end === "to" ? frame : loop.to >= frame ? loop.to : lastFrame();
  changeView({ loop: { from, to } });
}

let idleUntil = 0;

async function skipIfIdle(session: Session): Promise<void> {
  const { frame, eventCount } = moment$.value;
  if (!skipIdle$.value || eventCount > 0 || (frame < idleUntil && idleUntil - frame <= IDLE_FRAMES)) return;
  idleUntil = frame + IDLE_FRAMES;
  const next = (await ask(session, "neighbour", frame, 1)) ?? lastFrame();
  const stillThere = playing$.value && view$.value.frame >= frame && view$.value.frame < next;
  if (stillThere && next - frame > IDLE_FRAMES)
    moveTo(Math.min(next, view$.value.loop?.to ?? next), {}, true);
}

function advance(frames: number, session: Session): void {
  const { frame, loop } = view$.value;
  // A link's loop may reach past the slice that came with it.
  if (loop && frame >= Math.min(loop.to, lastFrame())) seek(loop.from);
  else moveTo(Math.min(frame + frames, loop?.to ?? Infinity), {}, true);
  if (!loop && session.finished && view$.value.frame >= lastFrame()) pause();
  skipIfIdle(session).catch(reportError);
}

function play(): () => void {
  let owed = 0;
  let last = performance.now();
  let request = requestAnimationFrame(function tick(now) {
    request = requestAnimationFrame(tick);
    const session = session$.value;
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_TICK_SECONDS);
    owed += seconds * speed$.value * (session?.manifest.frameRate ?? UNTIMED_FRAMES_PER_SECOND);
    last = now;
    if (owed < 1 || !session) return;
    advance(Math.floor(owed), session);
    owed %= 1;
  });
  return () => cancelAnimationFrame(request);
}

let stop: (() => void) | undefined;

playing$.pipe(distinctUntilChanged()).subscribe((playing) => {
  stop?.();
  stop = playing ? play() : undefined;
});

session$
  .pipe(
    map((session) => session?.handle),
    distinctUntilChanged(),
  )
  .subscribe(pause);
