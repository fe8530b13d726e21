import { distinctUntilChanged, filter, map, merge, mergeMap, type Observable } from "rxjs";
import { reportError } from "../engine/notices";
import { refreshSession, type Session, session$ } from "../engine/session";
import { goTo, lastFrame } from "../engine/transport";
import { changeView, view$ } from "../engine/view";
import { ask } from "../engine/worker";
import { notes$, receiveNotes } from "../links/notes";
import { openingLink$ } from "../links/open-link";
import { pins$ } from "../links/pins";
import { subject$ } from "../links/subject";
import { connect, disconnected$, hangUp, liveStatus$ } from "./connection";
import { follow, following$, isLive, keepUp, watchPlayhead } from "./following";

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

const RETRY_MS = 1000;

/** A finished recording has a hash, by which links and notes go from then on. */
async function nameFinished(session: Session): Promise<void> {
  const data = await ask(session, "nameRun", { url: subject$.value?.data.url });
  if (subject$.value?.handle !== session.handle) return;
  const [notes, pins] = [notes$.value, pins$.value];
  subject$.next({ ...subject$.value, data });
  receiveNotes(notes);
  pins$.next(pins);
}

async function readMore(before: Session): Promise<void> {
  await refreshSession();
  const session = session$.value;
  if (session?.handle !== before.handle) return;
  if (session.finished && following$.value) goTo(lastFrame());
  else keepUp(session);
  if (session.finished) await nameFinished(session);
  const isFirstEntity = before.directory.entities.length === 0 && session.directory.entities.length > 0;
  if (isFirstEntity && view$.value.entity === undefined) {
    changeView({ entity: (await ask(session, "opening")).entity });
  }
}

function lagging(): Session | undefined {
  const session = session$.value;
  return isLive(session) && session.bytes < (liveStatus$.value?.bytesWritten ?? 0) ? session : undefined;
}

let reading = false;

/** One read at a time, however many notices came meanwhile, and at most half the time is spent on them. */
async function catchUp(): Promise<void> {
  if (reading) return;
  reading = true;
  for (let session = lagging(); session && !disconnected$.value; session = lagging()) {
    const started = performance.now();
    await readMore(session).catch((error: unknown) => disconnected$.value || reportError(error));
    const stuck = session$.value?.bytes === session.bytes;
    if (stuck && liveStatus$.value?.ended) break;
    await pause(stuck ? RETRY_MS : Math.min(performance.now() - started, RETRY_MS));
  }
  reading = false;
  if (liveStatus$.value?.ended) hangUp();
}

/** A link to a frame stays at that frame. */
function followOnOpening(arrivedAtFrame: boolean): void {
  const opened$ = merge(openingLink$, liveStatus$).pipe(
    filter(() => !openingLink$.value),
    map(() => (isLive(session$.value) ? session$.value.handle : undefined)),
    distinctUntilChanged(),
    filter((handle) => handle !== undefined),
  );
  opened$.subscribe(() => {
    if (arrivedAtFrame) return;
    if (session$.value?.finished) goTo(lastFrame());
    else follow();
  });
}

/** Gives the recording's path once it has a first event. */
export function joinLiveSession(arrivedAtFrame: boolean): Observable<string> {
  connect();
  watchPlayhead();
  followOnOpening(arrivedAtFrame);
  merge(liveStatus$, openingLink$).subscribe(() => void catchUp());
  return liveStatus$.pipe(mergeMap((status) => (status?.bytesWritten ? [status.path] : [])));
}

/** Loads the page afresh, since the session may be that of a server started later. */
export const openLiveSession = (): void => location.assign(location.pathname);
