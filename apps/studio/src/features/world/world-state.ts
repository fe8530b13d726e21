import { messageOf } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import { useCallback, useSyncExternalStore } from "react";
import {
  BehaviorSubject,
  combineLatest,
  distinctUntilChanged,
  map,
  merge,
  type Observable,
  of,
  switchMap,
} from "rxjs";
import { useRecordingState, useStudio } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { isCancellation } from "../../model/worker-client";
import { useValue } from "../../ui/use-value";
import type { RunInfo } from "../../worker/protocol";
import { type ChosenFiles, GameDataChoice } from "./choosing/choice";
import { StreamedWorld } from "./streamed-world";

type LinkedWorld = Pick<Link, "gameData" | "polygons">;

/** The world under the open recording. */
export class WorldState extends FeatureState {
  /** Null while there is nothing but the recording's dumps. */
  readonly world$ = new BehaviorSubject<StreamedWorld | null>(null);
  /** What the link that was opened says of the game's data. */
  readonly linked$ = new BehaviorSubject<LinkedWorld>({});
  /** How the files at hand fall short of those that the link names. */
  readonly shortfall$ = new BehaviorSubject<string | undefined>(undefined);
  /** While the worker opens it, and `world$` has not emitted for it. */
  isOpening = false;
  private revision = 0;

  constructor(studio: Studio) {
    super(studio);
    const recording = studio.recording$.value;
    if (!recording) return;
    const dumps$ = studio.recording$.pipe(
      map((now) => (now?.handle === recording.handle ? now : recording).geometry.length),
      distinctUntilChanged(),
    );
    this.own(
      combineLatest([studio.state(GameDataChoice).chosen$, this.linked$, dumps$]).subscribe(([files, link]) =>
        this.change(recording, files, link),
      ),
    );
    this.own(() => this.world$.value?.dispose());
  }

  /** The fields of a link to what is on screen. */
  linkFields(): LinkedWorld {
    const versions = this.studio.state(GameDataChoice).chosen$.value?.versions;
    if (this.world$.value?.basis !== "files" || !versions) return this.linked$.value;
    // A link that was made with other files goes on naming those.
    return { gameData: { portal: versions.portal ?? 0, cell: versions.cell ?? 0 }, ...this.linked$.value };
  }

  applyLink({ gameData, polygons }: LinkedWorld): void {
    const linked = { ...(gameData && { gameData }), ...(polygons && { polygons }) };
    if (JSON.stringify(linked) !== JSON.stringify(this.linked$.value)) this.linked$.next(linked);
  }

  private change({ handle, manifest }: OpenRecording, chosen: ChosenFiles | null, link: LinkedWorld): void {
    const revision = ++this.revision;
    const { worker, notices, recordings } = this.studio;
    if (revision === 1 && !chosen && !manifest.world) return;
    const isCurrent = (): boolean => revision === this.revision && !this.signal.aborted;
    const show = (world: StreamedWorld | null, shortfall?: string): void => {
      this.isOpening = false;
      this.world$.value?.dispose();
      this.world$.next(world);
      this.shortfall$.next(link.gameData && shortfall);
      // A new revision of the recording runs the checks and the pins again, which rest on the world.
      if (revision > 1) recordings.refresh().catch(notices.reportError);
    };
    this.isOpening = Boolean(chosen || manifest.world);
    // It is sent at once, so the worker has it before any question that rests on it.
    worker.ask({ handle }, "setWorld", { files: chosen?.files, link }).then(
      ({ basis, shortfall }) => {
        if (!isCurrent()) return;
        const own = basis === "files" && manifest.world ? "built-in" : basis;
        show(own === "nothing" ? null : new StreamedWorld(this.studio, handle, revision, own), shortfall);
      },
      (error) => {
        if (!isCurrent() || isCancellation(error)) return;
        show(null);
        notices.notify(`The game's data could not be opened: ${messageOf(error)}`, "error");
      },
    );
  }
}

/** Puts the chosen files under a run that is not on screen, so that its checks are those of the open recording. */
export async function putWorldUnder(studio: Studio, run: RunInfo): Promise<void> {
  const chosen = studio.state(GameDataChoice).chosen$.value;
  if (chosen) await studio.worker.ask(run, "setWorld", { files: chosen.files });
}

export const worldOf = (studio: Studio): StreamedWorld | null =>
  studio.recordingState(WorldState).world$.value;

/** True as soon as a world is chosen, before the worker has opened it. */
export function mayHaveWorld(studio: Studio): boolean {
  const { isOpening, world$ } = studio.recordingState(WorldState);
  return isOpening || world$.value !== null;
}

export const useWorld = (): StreamedWorld | null => useValue(useRecordingState(WorldState).world$);

const currentWorld = (studio: Studio): Observable<StreamedWorld | null> =>
  studio.recordings.handle$.pipe(switchMap(() => studio.recordingState(WorldState).world$));

/** Emits when the world is another, or a part of it has arrived. */
export const worldChanges = (studio: Studio): Observable<unknown> =>
  currentWorld(studio).pipe(switchMap((world) => world?.arrivals$ ?? of(null)));

/** Renders again when the playhead moves or a part of the world arrives, if `select` then gives something else. */
export function useWorldValue<Value>(select: (studio: Studio) => Value): Value {
  const studio = useStudio();
  const subscribe = useCallback(
    (onChange: () => void) => {
      const subscription = merge(studio.moment$, worldChanges(studio)).subscribe(onChange);
      return () => subscription.unsubscribe();
    },
    [studio],
  );
  return useSyncExternalStore(subscribe, () => select(studio));
}
