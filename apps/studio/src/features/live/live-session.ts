import { distinctUntilChanged, filter, map, merge, mergeMap, type Observable } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { LinkOpener, LinkSubject } from "../links";
import { LiveConnection } from "./connection";
import { follow, isLive, LiveFollower } from "./following";

const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

const RETRY_MS = 1000;

/** A finished recording has a hash, by which links go from then on. */
async function nameFinished(studio: Studio, recording: OpenRecording): Promise<void> {
  const linkSubject = studio.state(LinkSubject);
  const data = await studio.worker.ask(recording, "nameRun", { url: linkSubject.subject$.value?.data.url });
  const subject = linkSubject.subject$.value;
  if (subject?.handle === recording.handle) linkSubject.name(recording, data, subject);
}

async function readMore(studio: Studio, before: OpenRecording): Promise<void> {
  const follower = studio.state(LiveFollower);
  await studio.recordings.refresh();
  const recording = studio.recording$.value;
  if (recording?.handle !== before.handle) return;
  if (recording.finished && follower.following$.value) studio.player.goTo(studio.player.lastFrame());
  else follower.keepUp(recording);
  if (recording.finished) await nameFinished(studio, recording);
  const isFirstEntity = before.directory.entities.length === 0 && recording.directory.entities.length > 0;
  if (isFirstEntity && studio.view$.value.entity === undefined) {
    studio.view.change({ entity: (await studio.worker.ask(recording, "opening")).entity });
  }
}

/** Counts events, since a recording's size is measured after its index is read, and may be the newer. */
function lagging(studio: Studio): OpenRecording | undefined {
  const recording = studio.recording$.value;
  const status = studio.state(LiveConnection).liveStatus$.value;
  if (!status || !isLive(studio, recording)) return undefined;
  const lacksEnd = status.ended && !status.failure && !recording.finished;
  return recording.eventCount < status.events || lacksEnd ? recording : undefined;
}

/** A link to a frame stays at that frame. */
function followOnOpening(studio: Studio, arrivedAtFrame: boolean): void {
  const opener = studio.state(LinkOpener);
  const opened$ = merge(opener.openingLink$, studio.state(LiveConnection).liveStatus$).pipe(
    filter(() => !opener.openingLink$.value),
    map(() => (isLive(studio, studio.recording$.value) ? studio.recording$.value.handle : undefined)),
    distinctUntilChanged(),
    filter((handle) => handle !== undefined),
  );
  studio.own(
    opened$.subscribe(() => {
      if (arrivedAtFrame) return;
      if (studio.recording$.value?.finished) studio.player.goTo(studio.player.lastFrame());
      else follow(studio);
    }),
  );
}

/** Reads what the live session appends. */
export class LiveReader extends FeatureState {
  private readonly connection = this.studio.state(LiveConnection);
  private readonly follower = this.studio.state(LiveFollower);
  private readonly opener = this.studio.state(LinkOpener);
  private reading = false;

  /** One read at a time, however many notices came meanwhile, and at most half the time is spent on them. */
  private async catchUp(): Promise<void> {
    if (this.reading) return;
    this.reading = true;
    for (
      let recording = lagging(this.studio);
      recording && !this.connection.disconnected$.value;
      recording = lagging(this.studio)
    ) {
      const started = performance.now();
      await readMore(this.studio, recording).catch(
        (error: unknown) => this.connection.disconnected$.value || this.studio.notices.reportError(error),
      );
      const now = this.studio.recording$.value;
      const stuck = now?.eventCount === recording.eventCount && now.finished === recording.finished;
      if (stuck && this.connection.liveStatus$.value?.ended) break;
      await sleep(stuck ? RETRY_MS : Math.min(performance.now() - started, RETRY_MS));
    }
    this.reading = false;
    if (this.connection.liveStatus$.value?.ended) this.connection.close();
  }

  /** Gives the recording's path once it has a first event. */
  joinLiveSession(arrivedAtFrame: boolean): Observable<string> {
    this.connection.connect();
    this.follower.watchPlayhead();
    followOnOpening(this.studio, arrivedAtFrame);
    this.own(
      merge(this.connection.liveStatus$, this.opener.openingLink$).subscribe(() => void this.catchUp()),
    );
    return this.connection.liveStatus$.pipe(
      mergeMap((status) => (status?.bytesWritten ? [status.path] : [])),
    );
  }
}

/** Loads the page afresh, since the session may be that of a server started later. */
export const openLiveSession = (): void => location.assign(location.pathname);
