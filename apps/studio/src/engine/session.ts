import { type ImportOptions, messageOf } from "@dreamscope/core";
import { DEFAULT_VIEW, type View } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import type { NamedFile, OpenRequest, RunInfo } from "../worker/protocol";
import { dropHints } from "./notices";
import { remember } from "./recents";
import { useValue } from "./use-value";
import { view$ } from "./view";
import { ask, isCancellation, openRun } from "./worker";

/** The recording on screen. */
export interface Session extends RunInfo {
  readonly request: OpenRequest;
}

export interface Loading {
  readonly name: string;
  /** From 0 to 1; null while it is unknown. */
  readonly share: number | null;
  readonly cancel: () => void;
}

export const session$ = new BehaviorSubject<Session | null>(null);
export const loading$ = new BehaviorSubject<Loading | null>(null);
/** Why the last attempt to open something failed. Whatever was open before stays open. */
export const failure$ = new BehaviorSubject<string | null>(null);

/** For components inside the workspace, which is only mounted while there is a session. */
export function useSession(): Session {
  const session = useValue(session$);
  if (!session) throw new Error("No recording is open.");
  return session;
}

let shownLifetime: AbortController | undefined;

function nameOf({ origin, files = [] }: OpenRequest): string {
  if (origin?.kind === "scenario") return origin.scenario.name;
  if (origin?.kind === "url") return origin.url.replace(/[?#].*/s, "");
  if (origin?.kind === "stored") return origin.name;
  return files.length > 1 ? `${files.length} files` : (files[0]?.name ?? "the recording");
}

const isLocal = ({ origin, carried }: OpenRequest): boolean =>
  !carried && origin?.kind !== "url" && origin?.kind !== "scenario" && origin?.kind !== "slice";

/**
 * Opens the request and puts it on screen, a long import as soon as a part of it can be scrubbed.
 * Without a view it starts at the first frame with something to see. Gives null on failure or cancel.
 */
export async function openSession(request: OpenRequest, view?: View): Promise<Session | null> {
  loading$.value?.cancel();
  const lifetime = new AbortController();
  const loading: Loading = { name: nameOf(request), share: null, cancel };
  const isLoading = (): boolean => loading$.value?.cancel === cancel;
  function cancel(): void {
    lifetime.abort();
    if (isLoading()) loading$.next(null);
    if (shownLifetime === lifetime) session$.next(null);
  }
  async function show(info: RunInfo): Promise<Session> {
    const session = { ...info, request };
    const start =
      shownLifetime === lifetime ? undefined : (view ?? { ...DEFAULT_VIEW, ...(await ask(info, "opening")) });
    lifetime.signal.throwIfAborted();
    const replaced = shownLifetime;
    shownLifetime = lifetime;
    session$.next(session);
    if (start) view$.next(start);
    if (replaced !== lifetime) replaced?.abort();
    return session;
  }

  dropHints();
  failure$.next(null);
  loading$.next(loading);
  let partials: Promise<unknown> = Promise.resolve();
  try {
    const info = await openRun(request, lifetime.signal, (progress) => {
      if (!isLoading()) return;
      if (progress.kind === "share") loading$.next({ ...loading, share: progress.share });
      else partials = partials.then(() => (isLoading() ? show(progress.info) : null)).catch(() => undefined);
    });
    await partials;
    const session = await show(info);
    loading$.next(null);
    if (isLocal(request)) void remember(session);
    return session;
  } catch (error) {
    if (!isCancellation(error) && !lifetime.signal.aborted) failure$.next(messageOf(error));
    cancel();
    return null;
  }
}

/** Picks up what was appended to the open recording, or damage that was found in it. */
export async function refreshSession(): Promise<void> {
  const session = session$.value;
  if (!session) return;
  const info = await ask(session, "refresh");
  // Geometry only ever grows, and much is derived from it and kept by its identity.
  const { geometry } = info.geometry.length === session.geometry.length ? session : info;
  if (session$.value?.handle === info.handle) session$.next({ ...session, ...info, geometry });
}

/**
 * Opens the same data with more dumps or other options, and keeps the view. Files that were dropped are
 * imported afresh; any other recording is extended, which takes geometry and placements only.
 */
export function reopenSession(change: {
  files?: readonly NamedFile[];
  options?: ImportOptions;
}): Promise<Session | null> {
  const session = session$.value;
  if (!session) return Promise.resolve(null);
  const { request, handle } = session;
  const files = change.files ?? [];
  // A link's files were picked out and read by the link's terms, which a fresh import would forget.
  const readsAnew = change.options?.keyMeanings !== undefined || change.options?.offsets !== undefined;
  const extended = request.origin !== undefined || (request.expected !== undefined && !readsAnew);
  const options = { ...request.expected?.options, ...request.options, ...change.options };
  const next: OpenRequest = extended
    ? { origin: { kind: "run", handle }, files, options: change.options }
    : { files: [...(request.files ?? []), ...files], options };
  return openSession(next, view$.value);
}
