// What the evidence on screen is about. The model says what is open; this says what a link calls it, which
// for a slice is the recording that it was cut from.

import { type DataRef, EMPTY_LINK, encodeLink, type Link } from "@dreamscope/evidence";
import type { DataOrigin, LinkCheck } from "@dreamscope/workbench";
import { BehaviorSubject, distinctUntilChanged, filter, firstValueFrom } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { OpenRequest } from "../../worker/protocol";
import { type Identity, identify, shiftFrom } from "./identity";

export interface Subject {
  readonly handle: number;
  readonly data: DataRef;
  /** What its notes and pins are kept under. */
  readonly identity: Identity;
  /** The link that was opened on this run, and if it has a hash, what became of its claims. */
  readonly opened?: Link;
  readonly check?: LinkCheck;
}

/** The same for two references to the same data from the same place. */
export const dataKey = (data: DataRef): string =>
  encodeLink({ ...EMPTY_LINK, data: { ...data, record: undefined } });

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

/** Whether the recording was made from the one before it, by adding dumps or changing an option. */
function isMadeFrom({ handle, request }: OpenRecording, before: OpenRecording): boolean {
  const { origin, files = [] } = request;
  const earlier = before.request.files ?? [];
  return (
    handle === before.handle ||
    (origin?.kind === "run" && origin.handle === before.handle) ||
    (earlier.length > 0 && earlier.every((file) => files.includes(file)))
  );
}

/** Names each recording that opens, as a link would. */
export class LinkSubject extends FeatureState {
  readonly subject$ = new BehaviorSubject<Subject | null>(null);
  /** Requests that `openLink` made, and whose subject it sets itself. */
  readonly linkRequests = new WeakSet<OpenRequest>();
  private named: OpenRecording | undefined;
  /** A cancelled import puts the recording before it back on screen, with what its link said. */
  private readonly subjects = new WeakMap<OpenRequest, Subject>();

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

  /** Says what the recording on screen is called from now on. */
  name(recording: OpenRecording, data: DataRef, link: Pick<Subject, "opened" | "check"> = {}): void {
    let identity = identify(data, recording.manifest);
    const before = this.subject$.value?.identity;
    // Without files of its own, a recording is known only by its hash, which changes with each dump.
    if (
      before &&
      this.named &&
      isMadeFrom(recording, this.named) &&
      (before.provisional || before.player === identity.player) &&
      shiftFrom(before.key, identity) === "unrelated" &&
      before.timed.every(({ format }) => format === "recording")
    )
      identity = { ...identity, formerKeys: [...identity.formerKeys, before.key] };
    this.named = recording;
    const subject = { handle: recording.handle, data, identity, opened: link.opened, check: link.check };
    this.subjects.set(recording.request, subject);
    this.subject$.next(subject);
  }

  private async follow(recording: OpenRecording): Promise<void> {
    const known = this.subjects.get(recording.request);
    if (known?.handle === recording.handle && this.subject$.value?.handle !== recording.handle) {
      this.named = recording;
      return this.subject$.next(known);
    }
    if (this.linkRequests.has(recording.request)) return;
    const origin = originAfter(recording, this.subject$.value);
    const name = async (): Promise<void> => {
      const isShown = (): boolean =>
        this.studio.recording$.value?.handle === recording.handle &&
        this.studio.recording$.value.id === recording.id;
      const data = isShown() && (await nameRecording(this.studio, recording, origin));
      if (data && isShown()) this.name(recording, data);
    };
    const loading = this.studio.recordings.loading$.value !== null;
    await name();
    if (recording.id !== null || !loading) return;
    await firstValueFrom(this.studio.recordings.loading$.pipe(filter((now) => now === null)));
    await name();
  }
}
