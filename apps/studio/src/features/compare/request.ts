import type { CompareOptions } from "@dreamscope/analysis";
import type { ImportOptions, Manifest } from "@dreamscope/core";
import type { DataRef } from "@dreamscope/evidence";
import { clientOf } from "@dreamscope/motion";
import { titleWithModel } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Loading, OpenRecording } from "../../model/recordings";
import type { OpenRequest, RunInfo } from "../../worker/protocol";
import { CLIENT_NAMES, playersOf } from "../import-options";
import { originOf } from "../links";
import { hasSameSources, SourceFiles, timedSources, wrongFilesMessage } from "../opening";

/** Run B. The recording on screen is run A. */
export interface RunB extends OpenRecording {
  readonly title: string;
  readonly data: DataRef;
  /** Set when it is not the data that the link named. */
  readonly isOther: boolean;
  readonly close: () => void;
}

export interface RequestedComparison {
  readonly run: RunB;
  readonly options: CompareOptions;
}

/** Says what tells it from run A, which may have the same file. */
function titleOf(manifest: Manifest, { origin }: OpenRequest, ofA: Manifest | undefined): string {
  const seed = origin?.kind === "scenario" ? origin.scenario.seed : undefined;
  const player = playersOf(manifest).find(({ guid }) => guid === manifest.options.player);
  const hasOtherRules = ofA && manifest.options.client && clientOf(manifest) !== clientOf(ofA);
  return [
    titleWithModel(manifest),
    seed !== undefined && `seed ${seed}`,
    player && `as ${player.label} saw it`,
    hasOtherRules && `by the rules of ${CLIENT_NAMES[clientOf(manifest)]}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const sourcesOf = ({ inputs = [] }: DataRef): string => String(inputs.map(({ sha256 }) => sha256).sort());

/** Raw files are the same data even where this release imports them to another hash. */
const isNamedBy = (data: DataRef, named: DataRef): boolean =>
  named.inputs?.length ? sourcesOf(data) === sourcesOf(named) : !named.id || named.id === data.id;

/** Run B, and how it is to be compared. */
export class ComparisonRequest extends FeatureState {
  /** The comparison that is asked for. */
  readonly requestedComparison$ = new BehaviorSubject<RequestedComparison | null>(null);
  readonly openingRunB$ = new BehaviorSubject<Omit<Loading, "name"> | null>(null);

  requestComparison(requested: RequestedComparison | null): void {
    const before = this.requestedComparison$.value?.run;
    this.requestedComparison$.next(requested);
    if (before !== requested?.run) before?.close();
  }

  changeOptions(change: CompareOptions): void {
    if (this.requestedComparison$.value)
      this.requestComparison({
        ...this.requestedComparison$.value,
        options: { ...this.requestedComparison$.value.options, ...change },
      });
  }

  endComparison(): void {
    this.openingRunB$.value?.cancel();
    this.requestComparison(null);
  }

  /** Imports a run's own files again with other options. Undefined if it needs files, and the user chooses none. */
  async importAgain(run: OpenRecording, change: ImportOptions): Promise<RunB | undefined> {
    const sourceFiles = this.studio.state(SourceFiles);
    const request = await sourceFiles.requestFor(run, change);
    if (!request) return undefined;
    const again = await this.openRunB(request, ({ manifest }) => {
      // An offset decides whether a file is among the sources.
      if (change.offsets === undefined && !hasSameSources(run.manifest, manifest))
        throw new Error(wrongFilesMessage(timedSources(run.manifest)));
    });
    sourceFiles.remember(run, request);
    return again;
  }

  /** The comparison on screen stays until the new run is open, and also if it fails to, or `check` throws. */
  async openRunB(request: OpenRequest, check?: (info: RunInfo) => void): Promise<RunB> {
    this.openingRunB$.value?.cancel();
    const lifetime = new AbortController();
    const isOpening = (): boolean => this.openingRunB$.value?.cancel === close;
    const close = (): void => {
      lifetime.abort();
      if (isOpening()) this.openingRunB$.next(null);
    };
    this.openingRunB$.next({ share: null, cancel: close });
    try {
      const info = await this.studio.worker.openRun(request, lifetime.signal, (progress) => {
        if (progress.kind === "share" && isOpening())
          this.openingRunB$.next({ share: progress.share, cancel: close });
      });
      check?.(info);
      const data = await this.studio.worker.ask(info, "nameRun", originOf(request));
      lifetime.signal.throwIfAborted();
      this.openingRunB$.next(null);
      const title = titleOf(info.manifest, request, this.studio.recording$.value?.manifest);
      const isOther = request.expected !== undefined && !isNamedBy(data, request.expected);
      // The copy lets a reload, or a link, find run B again.
      const isLocal = !request.origin || request.origin.kind === "stored" || request.options !== undefined;
      if (isLocal && !isOther)
        void this.studio.recents.remember({ ...info, manifest: { ...info.manifest, title } });
      return { ...info, request, title, data, isOther, close };
    } catch (error) {
      close();
      throw error;
    }
  }
}
