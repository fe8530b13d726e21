// What the evidence on screen is about. The model says what is open; this says what a link calls it, which
// for a slice is the recording that it was cut from.

import { type DataRef, EMPTY_LINK, encodeLink, type Link } from "@dreamscope/evidence";
import type { DataOrigin, LinkCheck } from "@dreamscope/workbench";
import { BehaviorSubject, distinctUntilChanged, filter, firstValueFrom } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { OpenRequest } from "../../worker/protocol";

export interface Subject {
  readonly handle: number;
  readonly data: DataRef;
  /** The link that was opened on this run, and if it has a hash, what became of its claims. */
  readonly opened?: Link;
  readonly check?: LinkCheck;
}

/** The same for two references to the same data from the same place. */
export const dataKey = (data: DataRef): string =>
  encodeLink({ ...EMPTY_LINK, data: { ...data, record: undefined } });

/** Stays the same through another import, other options or added dumps, so that notes and pins do. */
export function lastingKey({ inputs = [], id, url, name }: DataRef): string {
  const [largest] = inputs.toSorted((a, b) => b.bytes - a.bytes);
  return largest?.sha256 ?? id ?? url?.replace(/\?.*/s, "") ?? name ?? "";
}

export function originOf({ origin, files = [], expected }: OpenRequest): DataOrigin {
  if (origin?.kind === "scenario" && files.length === 0) {
    return { scenario: origin.scenario, name: origin.scenario.name };
  }
  if (origin?.kind === "url" && files.length === 0)
    return { url: origin.url, live: expected?.live, ...(expected?.name && { name: expected.name }) };
  // A copy of what a link names can still be had where that link says.
  const known = { url: expected?.url, scenario: expected?.scenario };
  if (origin?.kind === "stored")
    return { ...known, name: expected?.name ?? origin.name, bytes: expected?.bytes };
  return { ...known, bytes: files.length === 1 && !origin ? files[0]?.file.size : undefined };
}

/** The file of a crashed run has no id, and is named by its bytes. */
export function nameRecording(
  studio: Studio,
  recording: OpenRecording,
  origin = originOf(recording.request),
): Promise<DataRef> {
  const byBytes = recording.id === null && !origin.url && studio.recordings.loading$.value === null;
  return studio.worker.ask(recording, byBytes ? "nameRunByBytes" : "nameRun", origin);
}

/** Placing an object makes a new recording, which a reader can make again from the same place. */
function originAfter({ request }: OpenRecording, before: Subject | null): DataOrigin {
  if (request.origin?.kind !== "run" || !before) return originOf(request);
  const { url, scenario, name, bytes } = before.data;
  return request.files?.length ? { name, bytes } : { url, scenario, name, bytes };
}

/** Names each recording that opens, as a link would. */
export class LinkSubject extends FeatureState {
  readonly subject$ = new BehaviorSubject<Subject | null>(null);
  /** Requests that `openLink` made, and whose subject it sets itself. */
  readonly linkRequests = new WeakSet<OpenRequest>();

  constructor(studio: Studio) {
    super(studio);
    this.own(
      studio.recording$
        .pipe(distinctUntilChanged((a, b) => a?.handle === b?.handle && a?.id === b?.id))
        .subscribe((recording) =>
          recording
            ? void this.follow(recording).catch(studio.notices.reportError)
            : this.subject$.next(null),
        ),
    );
  }

  private async follow(recording: OpenRecording): Promise<void> {
    if (this.linkRequests.has(recording.request)) return;
    const origin = originAfter(recording, this.subject$.value);
    const name = async (): Promise<void> => {
      const isShown = (): boolean =>
        this.studio.recording$.value?.handle === recording.handle &&
        this.studio.recording$.value.id === recording.id;
      const data = isShown() && (await nameRecording(this.studio, recording, origin));
      if (data && isShown()) this.subject$.next({ handle: recording.handle, data });
    };
    const loading = this.studio.recordings.loading$.value !== null;
    await name();
    if (recording.id !== null || !loading) return;
    await firstValueFrom(this.studio.recordings.loading$.pipe(filter((now) => now === null)));
    await name();
  }
}
