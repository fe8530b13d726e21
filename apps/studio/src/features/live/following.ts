// Following is playing at the end of a recording that grows: so whatever pauses or moves back ends it, and play
// that catches up resumes it.

import { BehaviorSubject, combineLatest, distinctUntilChanged, map } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import { servedUrl } from "../../model/served";
import type { Studio } from "../../model/studio";
import { LiveConnection } from "./connection";

export function isLive(
  studio: Studio,
  recording: OpenRecording | null,
  path = studio.state(LiveConnection).liveStatus$.value?.path,
): recording is OpenRecording {
  const origin = recording?.request.origin;
  return path !== undefined && origin?.kind === "url" && servedUrl(origin.url) === servedUrl(path);
}

/** Frames arrive several at a time. This many seconds of them are played through, and the rest skipped. */
const GLIDE_SECONDS = 0.25;

export function follow(studio: Studio): void {
  studio.player.speed$.next(1);
  studio.view.change({ loop: undefined });
  studio.player.seek(studio.player.lastFrame());
  studio.player.play();
}

/** Knows whether the playhead follows the end of the live recording. */
export class LiveFollower extends FeatureState {
  readonly following$ = new BehaviorSubject(false);

  keepUp({ manifest }: OpenRecording): void {
    const oldest = this.studio.player.lastFrame() - Math.floor((manifest.frameRate ?? 0) * GLIDE_SECONDS);
    if (this.following$.value && this.studio.view$.value.frame < oldest)
      this.studio.player.playThrough(oldest);
  }

  watchPlayhead(): void {
    let before = 0;
    const frame$ = this.studio.view$.pipe(
      map(({ frame }) => frame),
      distinctUntilChanged(),
    );
    this.own(
      combineLatest([frame$, this.studio.player.playing$, this.studio.player.speed$]).subscribe(
        ([frame, playing, speed]) => {
          const recording = this.studio.recording$.value;
          const keepsPace =
            playing &&
            speed >= 1 &&
            !this.studio.view$.value.loop &&
            isLive(this.studio, recording) &&
            !recording.finished;
          const follows =
            keepsPace &&
            (frame >= this.studio.player.lastFrame() || (this.following$.value && frame >= before));
          before = frame;
          if (follows !== this.following$.value) this.following$.next(follows);
        },
      ),
    );
  }
}
