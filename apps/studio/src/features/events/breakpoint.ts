// A conditional breakpoint on the delta stream. Before the screen follows play to a position, the worker is asked for
// the first matching delta on the way. So play stops on that very event at any speed, the screen never shows what
// comes after it, and a filter matches the same deltas as it does in the table.

import { parseFilter } from "@dreamscope/analysis";
import { FRAMES_PER_SECOND, isDelta } from "@dreamscope/core";
import { distinctUntilChanged, map } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { formatCount } from "../../ui/format";
import { isApplied, positionAfter } from "../../worker/indexed-events";
import { comparePositions, type Position } from "../../worker/position";
import { type EventRow, selectingSubject } from "./event-row";
import { subjectName } from "./event-wording";

/** Its key among the view's filters, so a link and a reload keep it. */
export const BREAKPOINT = "breakpoint";

/** Each search costs a seek, so it looks this far past the frame that play has reached. */
const LOOK_AHEAD_FRAMES = 2 * FRAMES_PER_SECOND;

interface Searched {
  readonly recording: OpenRecording;
  readonly query: string;
  readonly since: Position;
  readonly lastFrame: number;
  readonly match: EventRow | null;
}

export class Breakpoint extends FeatureState {
  private searched: Searched | undefined;

  constructor(studio: Studio) {
    super(studio);
    const query$ = studio.view$.pipe(
      map(({ filters }) => filters[BREAKPOINT]?.trim() ?? ""),
      distinctUntilChanged(),
    );
    this.own(
      query$.subscribe((query) => {
        const isSet = query !== "" && parseFilter(query).ok;
        studio.moments.stopCondition = isSet ? (...way) => this.stopOn(query, ...way) : undefined;
      }),
    );
  }

  set(query: string): void {
    this.studio.view.setFilter(BREAKPOINT, query.trim());
  }

  /** Goes to where play would stop, without playing there. */
  async goToNextMatch(): Promise<void> {
    const { recording$, view$, player, worker, notices, shell } = this.studio;
    const recording = recording$.value;
    const query = view$.value.filters[BREAKPOINT];
    if (!recording || !query) return shell.openDialog(BREAKPOINT);
    const match = await worker.ask(recording, "nextDelta", query, player.position, player.lastFrame());
    if (recording$.value?.handle !== recording.handle) return;
    if (match) player.goTo(positionAfter(match), selectingSubject(match));
    else notices.notify(`No later delta matches ${query}.`);
  }

  private async stopOn(query: string, recording: OpenRecording, since: Position, until: Position) {
    const match = await this.nextMatch(query, recording, since, until);
    if (!match || !isApplied(match, until)) return undefined;
    return (): void => {
      const { event } = match;
      const what = [isDelta(event) && event.edge, subjectName(this.studio, event)].filter(Boolean).join(" ");
      this.studio.player.stopAt(positionAfter(match), selectingSubject(match));
      this.studio.notices.notify(`Paused at the breakpoint: ${what}, frame ${formatCount(event.frame)}.`);
    };
  }

  private async nextMatch(
    query: string,
    recording: OpenRecording,
    since: Position,
    until: Position,
  ): Promise<EventRow | null> {
    const last = this.searched;
    const holds =
      last?.recording === recording &&
      last.query === query &&
      comparePositions(last.since, since) <= 0 &&
      (last.match ? !isApplied(last.match, since) : until.frame <= last.lastFrame);
    if (holds) return last.match;
    const lastFrame = until.frame + LOOK_AHEAD_FRAMES;
    const match = await this.studio.worker.ask(recording, "nextDelta", query, since, lastFrame);
    this.searched = { recording, query, since, lastFrame, match };
    return match;
  }
}
