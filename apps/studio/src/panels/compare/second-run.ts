import type { CompareOptions } from "@dreamscope/analysis";
import type { DataRef } from "@dreamscope/evidence";
import { titleWithModel } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { remember } from "../../engine/recents";
import type { Loading } from "../../engine/session";
import { ask, openRun } from "../../engine/worker";
import { originOf } from "../../links/subject";
import type { OpenRequest, RunInfo } from "../../worker/protocol";

/** Run B. The recording on screen is run A. */
export interface SecondRun extends RunInfo {
  readonly title: string;
  readonly data: DataRef;
  /** Set when it is not the data that the link named. */
  readonly isOther: boolean;
  readonly close: () => void;
}

export interface Wish {
  readonly run: SecondRun;
  readonly options: CompareOptions;
}

/** The comparison that is asked for. */
export const wish$ = new BehaviorSubject<Wish | null>(null);
export const openingSecond$ = new BehaviorSubject<Omit<Loading, "name"> | null>(null);

export function setWish(wish: Wish | null): void {
  const before = wish$.value?.run;
  wish$.next(wish);
  if (before !== wish?.run) before?.close();
}

export function changeOptions(change: CompareOptions): void {
  if (wish$.value) setWish({ ...wish$.value, options: { ...wish$.value.options, ...change } });
}

export function endComparison(): void {
  openingSecond$.value?.cancel();
  setWish(null);
}

function titleOf({ manifest }: RunInfo, { origin }: OpenRequest): string {
  const seed = origin?.kind === "scenario" ? origin.scenario.seed : undefined;
  return seed === undefined ? titleWithModel(manifest) : `${manifest.title}, seed ${seed}`;
}

const sourcesOf = ({ inputs = [] }: DataRef): string => String(inputs.map(({ sha256 }) => sha256).sort());

/** Raw files are the same data even where this release imports them to another hash. */
const isNamedBy = (data: DataRef, named: DataRef): boolean =>
  named.inputs?.length ? sourcesOf(data) === sourcesOf(named) : !named.id || named.id === data.id;

/** The comparison on screen stays until the new run is open, and also if it fails to. */
export async function openSecondRun(request: OpenRequest): Promise<SecondRun> {
  openingSecond$.value?.cancel();
  const lifetime = new AbortController();
  const isOpening = (): boolean => openingSecond$.value?.cancel === close;
  function close(): void {
    lifetime.abort();
    if (isOpening()) openingSecond$.next(null);
  }
  openingSecond$.next({ share: null, cancel: close });
  try {
    const info = await openRun(request, lifetime.signal, (progress) => {
      if (progress.kind === "share" && isOpening())
        openingSecond$.next({ share: progress.share, cancel: close });
    });
    const data = await ask(info, "nameRun", originOf(request));
    lifetime.signal.throwIfAborted();
    openingSecond$.next(null);
    const title = titleOf(info, request);
    const isOther = request.expected !== undefined && !isNamedBy(data, request.expected);
    // The copy lets a reload, or a link, find run B again.
    const isLocal = !request.origin || request.origin.kind === "stored" || request.options !== undefined;
    if (isLocal && !isOther) void remember({ ...info, manifest: { ...info.manifest, title } });
    return { ...info, title, data, isOther, close };
  } catch (error) {
    close();
    throw error;
  }
}
