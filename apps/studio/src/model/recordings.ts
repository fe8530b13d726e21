import { type ImportOptions, messageOf } from "@dreamscope/core";
import { DEFAULT_VIEW, type View } from "@dreamscope/evidence";
import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import type { NamedFile, OpenRequest, RunInfo } from "../worker/protocol";
import type { Notices } from "./notices";
import type { Recents } from "./recents";
import type { ViewStore } from "./view";
import { isCancellation, type WorkerClient } from "./worker-client";

/** The recording on screen. */
export interface OpenRecording extends RunInfo {
  readonly request: OpenRequest;
}

export interface Loading {
  readonly name: string;
  /** From 0 to 1; null while it is unknown. */
  readonly share: number | null;
  readonly cancel: () => void;
}

function nameOf({ origin, files = [] }: OpenRequest): string {
  if (origin?.kind === "scenario") return origin.scenario.name;
  if (origin?.kind === "url") return origin.url.replace(/[?#].*/s, "");
  if (origin?.kind === "stored") return origin.name;
  return files.length > 1 ? `${files.length} files` : (files[0]?.name ?? "the recording");
}

const isLocal = ({ origin, carried }: OpenRequest): boolean =>
  !carried && origin?.kind !== "url" && origin?.kind !== "scenario" && origin?.kind !== "slice";

/** What was on screen before an import that is shown while it runs. */
interface Covered {
  readonly lifetime: AbortController | undefined;
  readonly recording: OpenRecording | null;
  readonly view: View;
}

/** Opens recordings, and holds the one on screen. */
export class Recordings {
  /** Emits a new object, with the same handle, when the recording grows. */
  readonly current$ = new BehaviorSubject<OpenRecording | null>(null);
  /** Emits when another recording takes its place, or none. */
  readonly handle$ = this.current$.pipe(
    map((recording) => recording?.handle),
    distinctUntilChanged(),
  );
  readonly loading$ = new BehaviorSubject<Loading | null>(null);
  /** Why the last attempt to open something failed. Whatever was open before stays open. */
  readonly failure$ = new BehaviorSubject<string | null>(null);
  /** Aborting it closes the recording on screen in the worker. */
  private shown: AbortController | undefined;

  constructor(
    private readonly worker: WorkerClient,
    private readonly view: ViewStore,
    private readonly notices: Notices,
    private readonly recents: Recents,
  ) {}

  /**
   * Opens the request and puts it on screen, a long import as soon as a part of it can be scrubbed.
   * Without a view it starts at the first frame with something to see. Gives null on failure or cancel,
   * and what was open before is then on screen again.
   */
  async open(request: OpenRequest, view?: View): Promise<OpenRecording | null> {
    this.loading$.value?.cancel();
    const lifetime = new AbortController();
    let covered: Covered | undefined;

    const isLoading = (): boolean => this.loading$.value?.cancel === cancel;
    const cancel = (): void => {
      lifetime.abort();
      if (isLoading()) this.loading$.next(null);
      if (this.shown !== lifetime || !covered) return;
      this.shown = covered.lifetime;
      this.current$.next(covered.recording);
      this.view.current$.next(covered.view);
    };
    const loading: Loading = { name: nameOf(request), share: null, cancel };

    const show = async (info: RunInfo): Promise<OpenRecording> => {
      const recording = { ...info, request };
      const start =
        this.shown === lifetime
          ? undefined
          : (view ?? { ...DEFAULT_VIEW, ...(await this.worker.ask(info, "opening")) });
      lifetime.signal.throwIfAborted();
      covered ??= { lifetime: this.shown, recording: this.current$.value, view: this.view.current$.value };
      this.shown = lifetime;
      this.current$.next(recording);
      if (start) this.view.current$.next(start);
      return recording;
    };

    this.notices.dropHints();
    this.failure$.next(null);
    this.loading$.next(loading);
    let partials: Promise<unknown> = Promise.resolve();
    try {
      const info = await this.worker.openRun(request, lifetime.signal, (progress) => {
        if (!isLoading()) return;
        if (progress.kind === "share") this.loading$.next({ ...loading, share: progress.share });
        else
          partials = partials.then(() => (isLoading() ? show(progress.info) : null)).catch(() => undefined);
      });
      await partials;
      const recording = await show(info);
      covered?.lifetime?.abort();
      covered = undefined;
      this.loading$.next(null);
      if (isLocal(request)) void this.recents.remember(recording);
      return recording;
    } catch (error) {
      if (!isCancellation(error) && !lifetime.signal.aborted) this.failure$.next(messageOf(error));
      cancel();
      return null;
    }
  }

  /** Picks up what was appended to the open recording, or damage that was found in it. */
  async refresh(): Promise<void> {
    const recording = this.current$.value;
    if (!recording) return;
    const info = await this.worker.ask(recording, "refresh");
    // Geometry only ever grows, and much is derived from it and kept by its identity.
    const { geometry } = info.geometry.length === recording.geometry.length ? recording : info;
    if (this.current$.value?.handle === info.handle) this.current$.next({ ...recording, ...info, geometry });
  }

  /**
   * Opens the same data with more dumps or other options, and keeps the view. Files that were dropped are
   * imported afresh; any other recording is extended, which takes geometry and placements only.
   */
  reopen(change: { files?: readonly NamedFile[]; options?: ImportOptions }): Promise<OpenRecording | null> {
    const recording = this.current$.value;
    if (!recording) return Promise.resolve(null);
    const { request, handle } = recording;
    const files = change.files ?? [];
    // A link's files were picked out and read by the link's terms, which a fresh import would forget.
    const readsAnew = change.options?.keyMeanings !== undefined || change.options?.offsets !== undefined;
    const extended = request.origin !== undefined || (request.expected !== undefined && !readsAnew);
    const options = { ...request.expected?.options, ...request.options, ...change.options };
    const next: OpenRequest = extended
      ? { origin: { kind: "run", handle }, files, options: change.options }
      : { files: [...(request.files ?? []), ...files], options };
    return this.open(next, this.view.current$.value);
  }

  dispose(): void {
    this.loading$.value?.cancel();
    this.shown?.abort();
    this.current$.next(null);
  }
}
