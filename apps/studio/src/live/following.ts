// Following is playing at the end of a recording that grows: so whatever pauses or moves back ends it, and play
// that catches up resumes it.
import { BehaviorSubject, combineLatest, distinctUntilChanged, map } from "rxjs";
import { type Session, session$ } from "../engine/session";
import { lastFrame, playing$, seek, speed$ } from "../engine/transport";
import { changeView, view$ } from "../engine/view";
import { liveStatus$ } from "./connection";
import { servedUrl } from "./served";

export function isLive(session: Session | null, path = liveStatus$.value?.path): session is Session {
  const origin = session?.request.origin;
  return path !== undefined && origin?.kind === "url" && servedUrl(origin.url) === servedUrl(path);
}

export const following$ = new BehaviorSubject(false);

/** Frames arrive several at a time. This many seconds of them are played through, and the rest leapt over. */
const GLIDE_SECONDS = 0.25;

export function follow(): void {
  speed$.next(1);
  changeView({ loop: undefined });
  seek(lastFrame());
  playing$.next(true);
}

export function keepUp({ manifest }: Session): void {
  const oldest = lastFrame() - Math.floor((manifest.frameRate ?? 0) * GLIDE_SECONDS);
  if (following$.value && view$.value.frame < oldest) seek(oldest);
}

export function watchPlayhead(): void {
  let before = 0;
  const frame$ = view$.pipe(
    map(({ frame }) => frame),
    distinctUntilChanged(),
  );
  combineLatest([frame$, playing$, speed$]).subscribe(([frame, playing, speed]) => {
    const session = session$.value;
    const keepsPace = playing && speed >= 1 && !view$.value.loop && isLive(session) && !session.finished;
    const follows = keepsPace && (frame >= lastFrame() || (following$.value && frame >= before));
    before = frame;
    if (follows !== following$.value) following$.next(follows);
  });
}
