import type { StoryEntry } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { BehaviorSubject, merge } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import { isCancellation } from "../../model/worker-client";
import { isCapture } from "../opening";

interface StoryState {
  /** Absent until it has been read. */
  readonly entries?: readonly StoryEntry[];
  readonly error?: string;
}

/** A recording that grows is read again no more often than this. */
const REREAD_MS = 3000;

/** A scenario's notes are already its markers. */
export const hasStory = ({ manifest }: OpenRecording): boolean =>
  manifest.sources.some((source) => isCapture(source) || source.format === "openac-log");

/** Reads the open recording's story, once that recording is on screen and its import has ended. */
export class Story extends FeatureState {
  readonly state$ = new BehaviorSubject<StoryState>({});
  private lastRead: OpenRecording | undefined;
  private isReading = false;

  constructor(studio: Studio) {
    super(studio);
    this.own(
      studio.recordings.handle$.subscribe(() => {
        this.lastRead = undefined;
        this.state$.next({});
      }),
    );
    this.own(merge(studio.moment$, studio.recordings.loading$).subscribe(() => void this.read()));
  }

  private async read(): Promise<void> {
    const { recording$, recordings, moment$ } = this.studio;
    const recording = recording$.value;
    if (this.isReading || !recording || recording === this.lastRead) return;
    if (recordings.loading$.value || moment$.value.handle !== recording.handle) return;
    this.isReading = true;
    this.lastRead = recording;
    const show = (state: StoryState): void => {
      if (recording$.value?.handle === recording.handle) this.state$.next(state);
    };
    try {
      // A live recording names its sources only when it ends.
      const applies = hasStory(recording) || (!recording.finished && recording.manifest.sources.length === 0);
      show({ entries: applies ? await this.studio.query(recording, "story") : [] });
    } catch (error) {
      if (!isCancellation(error)) show({ error: messageOf(error) });
    }
    if (!recording.finished) await new Promise((resolve) => setTimeout(resolve, REREAD_MS));
    this.isReading = false;
    if (!this.signal.aborted) await this.read();
  }
}

/** The entry's subject is an entity where the recording has it as one, and else an item. */
export function subjectOf(studio: Studio, { guid }: StoryEntry): Parameters<typeof selecting>[0] {
  if (guid === null) return {};
  return studio.recording$.value?.directory.entities.some((each) => each.guid === guid)
    ? { guid }
    : { item: guid };
}

export const goToEntry = (studio: Studio, entry: StoryEntry): void =>
  studio.player.goTo(entry.frame, selecting(subjectOf(studio, entry)));

/** Leaves out each death that ends a fight, as the fight's own line tells it. */
export const shortStory = (entries: readonly StoryEntry[]): StoryEntry[] => {
  const ends = new Set(
    entries.flatMap(({ kind, guid, until }) => (kind === "fight" ? `${guid} ${until}` : [])),
  );
  return entries.filter(({ kind, guid, frame }) => kind !== "death" || !ends.has(`${guid} ${frame}`));
};
