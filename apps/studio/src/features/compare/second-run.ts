import type { CompareOptions } from "@dreamscope/analysis";
import type { DataRef } from "@dreamscope/evidence";
import { titleWithModel } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Loading } from "../../model/recordings";
import type { OpenRequest, RunInfo } from "../../worker/protocol";
import { originOf } from "../links";

/** Run B. The recording on screen is run A. */
export interface SecondRun extends RunInfo {
  readonly title: string;
  readonly data: DataRef;
  /** Set when it is not the data that the link named. */
  readonly isOther: boolean;
  readonly close: () => void;
}

export interface RequestedComparison {
  readonly run: SecondRun;
  readonly options: CompareOptions;
}

function titleOf({ manifest }: RunInfo, { origin }: OpenRequest): string {
  const seed = origin?.kind === "scenario" ? origin.scenario.seed : undefined;
  return seed === undefined ? titleWithModel(manifest) : `${manifest.title}, seed ${seed}`;
}

const sourcesOf = ({ inputs = [] }: DataRef): string => String(inputs.map(({ sha256 }) => sha256).sort());

/** Raw files are the same data even where this release imports them to another hash. */
const isNamedBy = (data: DataRef, named: DataRef): boolean =>
  named.inputs?.length ? sourcesOf(data) === sourcesOf(named) : !named.id || named.id === data.id;

/** Run B, and how it is to be compared. */
export class ComparisonRequest extends FeatureState {
  /** The comparison that is asked for. */
  readonly requestedComparison$ = new BehaviorSubject<RequestedComparison | null>(null);
  readonly openingSecond$ = new BehaviorSubject<Omit<Loading, "name"> | null>(null);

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
    this.openingSecond$.value?.cancel();
    this.requestComparison(null);
  }

  /** The comparison on screen stays until the new run is open, and also if it fails to. */
  async openSecondRun(request: OpenRequest): Promise<SecondRun> {
    this.openingSecond$.value?.cancel();
    const lifetime = new AbortController();
    const isOpening = (): boolean => this.openingSecond$.value?.cancel === close;
    const close = (): void => {
      lifetime.abort();
      if (isOpening()) this.openingSecond$.next(null);
    };
    this.openingSecond$.next({ share: null, cancel: close });
    try {
      const info = await this.studio.worker.openRun(request, lifetime.signal, (progress) => {
        if (progress.kind === "share" && isOpening())
          this.openingSecond$.next({ share: progress.share, cancel: close });
      });
      const data = await this.studio.worker.ask(info, "nameRun", originOf(request));
      lifetime.signal.throwIfAborted();
      this.openingSecond$.next(null);
      const title = titleOf(info, request);
      const isOther = request.expected !== undefined && !isNamedBy(data, request.expected);
      // The copy lets a reload, or a link, find run B again.
      const isLocal = !request.origin || request.origin.kind === "stored" || request.options !== undefined;
      if (isLocal && !isOther)
        void this.studio.recents.remember({ ...info, manifest: { ...info.manifest, title } });
      return { ...info, title, data, isOther, close };
    } catch (error) {
      close();
      throw error;
    }
  }
}
