import { rangesOverlap, toFrame } from "@dreamscope/core";
import { type DataRef, decodeLink, type Link, namesData, type View } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { OpenRequest } from "../../worker/protocol";
import { addressLink, currentLink } from "./current-link";
import { DataLocator, placesFor } from "./locate";
import { PinStore } from "./pins";
import type { OpenedAs } from "./service";
import { dataKey, LinkSubject, nameRecording, originOf } from "./subject";

export interface LinkOpening {
  /** The place to open, in place of a search. */
  readonly from?: OpenRequest;
  /** Set for a step through this tab's history. */
  readonly revisit?: boolean;
  /** For a link that names no frame, which opens where there is something to see. */
  readonly frameless?: boolean;
}

/** Whether the recording is only a part of what its link names. */
export const isPart = ({ request }: OpenRecording): boolean =>
  request.origin?.kind === "slice" || request.carried === "part";

function isNamed(studio: Studio, { handle }: OpenRecording, data: DataRef): boolean {
  const subject = studio.state(LinkSubject).subject$.value;
  return subject?.handle === handle && dataKey(subject.data) === dataKey(data);
}

const isOpen = (studio: Studio, recording: OpenRecording, { data }: Link): boolean =>
  isNamed(studio, recording, data) || (recording.id !== null && recording.id === data.id);

function within({ manifest, frames }: OpenRecording, view: View): View {
  const [from, to] = [manifest.excerpt?.from ?? 0, Math.max(frames - 1, 0)];
  const range = view.range && rangesOverlap(view.range, { from, to }) ? view.range : undefined;
  const frame = toFrame(Math.min(Math.max(view.frame, from), to));
  return {
    ...view,
    frame,
    event: frame === view.frame ? view.event : undefined,
    range: manifest.excerpt
      ? { from: Math.max(range?.from ?? from, from), to: Math.min(range?.to ?? to, to) }
      : range,
  };
}

/** The check may count frames and events anew. Whatever the reader has moved in the meantime stays. */
function corrected(studio: Studio, asked: View, checked: View): View {
  const now = studio.view$.value;
  const stayed = now.frame === asked.frame && now.event === asked.event;
  return {
    ...now,
    ...(stayed && { frame: checked.frame, event: checked.event }),
    range: now.range === asked.range ? checked.range : now.range,
    loop: now.loop === asked.loop ? checked.loop : now.loop,
  };
}

function openedAs(studio: Studio, recording: OpenRecording, { data }: Link): OpenedAs {
  if (isPart(recording)) return "part";
  const { expected } = recording.request;
  if (expected && dataKey(expected) === dataKey(data)) return "whole";
  // A file with no id was named by its bytes, here and from this very file.
  return !data.id && data.inputs && isNamed(studio, recording, data) ? "same" : "other";
}

async function show(
  studio: Studio,
  recording: OpenRecording,
  link: Link,
  opening: LinkOpening,
  isCurrent: () => boolean,
): Promise<void> {
  const linkSubject = studio.state(LinkSubject);
  const check = await studio.worker.ask(
    recording,
    "checkOpenedLink",
    link,
    openedAs(studio, recording, link),
  );
  // Only a part goes on under the link's name. The wrong data takes nothing from the link, not even its URL.
  const request =
    check.match === "different" ? { ...recording.request, expected: undefined } : recording.request;
  const data =
    check.match === "slice" ? link.data : await nameRecording(studio, recording, originOf(request));
  if (!isCurrent() || studio.recording$.value?.handle !== recording.handle) return;
  const keepsCheck = opening.revisit && linkSubject.subject$.value?.handle === recording.handle;
  if (!keepsCheck)
    linkSubject.name(recording, data, { opened: link, check: check.match === "unnamed" ? undefined : check });
  studio.view$.next(
    within(recording, opening.frameless ? studio.view$.value : corrected(studio, link.view, check.link.view)),
  );
  studio.state(PinStore).pins$.next(check.link.pins);
  for (const field of studio.contributions.all("linkFields"))
    field.apply({ link, check, revisit: opening.revisit ?? false });
}

/** Opens links, the newest request winning. */
export class LinkOpener extends FeatureState {
  private readonly linkSubject = this.studio.state(LinkSubject);
  private readonly locator = this.studio.state(DataLocator);
  /** What is wrong with the link itself, whatever its data turns out to be. */
  readonly linkProblems$ = new BehaviorSubject<readonly string[]>([]);
  /** True from the moment that a link is read until its view is on screen. The address bar waits for it. */
  readonly openingLink$ = new BehaviorSubject(false);
  private attempts = 0;

  constructor(studio: Studio) {
    super(studio);
    this.own(
      studio.recording$.subscribe((recording) => {
        if (
          recording &&
          !this.linkSubject.linkRequests.has(recording.request) &&
          !this.openingLink$.value &&
          this.linkProblems$.value.length > 0
        ) {
          this.linkProblems$.next([]);
        }
      }),
    );
  }

  /** Tries each place in turn, then asks until the reader gives up. */
  private async openData(
    link: Link,
    opening: LinkOpening,
    isCurrent: () => boolean,
  ): Promise<OpenRecording | null> {
    const places = opening.from ? [opening.from] : placesFor(this.studio, link.data);
    const failures: string[] = [];
    while (isCurrent()) {
      const request =
        places.shift() ??
        (await this.locator.askForData(link.data, {
          problem: [...this.linkProblems$.value, ...failures.slice(-1)].join(" "),
          note: link.view.note,
        }));
      if (!request) break;
      this.linkSubject.linkRequests.add(request);
      const recording = await this.studio.recordings.open(request, opening.frameless ? undefined : link.view);
      if (recording && request.origin?.kind === "slice")
        this.linkProblems$.next([...this.linkProblems$.value, ...failures]);
      if (recording || !this.studio.recordings.failure$.value) return recording;
      failures.push(this.studio.recordings.failure$.value);
      this.studio.recordings.failure$.next(null);
    }
    return null;
  }

  private async showLink(link: Link, opening: LinkOpening = {}): Promise<void> {
    const attempt = ++this.attempts;
    const isCurrent = (): boolean => attempt === this.attempts;
    this.locator.question$.value?.answer(null);
    this.studio.recordings.loading$.value?.cancel();
    this.studio.player.pause();
    this.studio.shell.showPage(null);
    this.openingLink$.next(true);
    try {
      const open = this.studio.recording$.value;
      const reuses = open && !opening.from && (isOpen(this.studio, open, link) || !namesData(link.data));
      if (!reuses && !namesData(link.data)) {
        return this.studio.recordings.failure$.next(
          [...this.linkProblems$.value, "The link does not say which data it is about."].join(" "),
        );
      }
      const recording = reuses ? open : await this.openData(link, opening, isCurrent);
      if (!recording && isCurrent() && this.linkProblems$.value.length > 0)
        this.studio.recordings.failure$.next(this.linkProblems$.value.join(" "));
      if (recording && isCurrent() && opening.frameless) {
        const { frame, entity } = this.studio.view$.value;
        this.studio.view$.next({ ...link.view, frame, entity: link.view.entity ?? entity });
      } else if (reuses) this.studio.view$.next(link.view);
      if (recording)
        await show(
          this.studio,
          recording,
          namesData(link.data) ? link : { ...link, data: this.linkSubject.subject$.value?.data ?? {} },
          opening,
          isCurrent,
        );
    } catch (error) {
      this.studio.notices.reportError(error);
    } finally {
      if (isCurrent()) this.openingLink$.next(false);
    }
  }

  /** Asks for the whole of the data that the link on screen names, and opens the link again on it. */
  async checkAgainstWhole(): Promise<void> {
    const link = addressLink(this.studio);
    const from = await this.locator.askForData(link.data);
    if (from) await this.showLink(link, { from });
  }

  /** Falls back on the link's slice, where the copy that was found is the wrong one. */
  openOwnSlice(): Promise<void> {
    const link = this.linkSubject.subject$.value?.opened ?? currentLink(this.studio);
    return this.showLink(link, { from: { origin: { kind: "slice", data: link.data } } });
  }

  /** Opens a link, made on any origin, as far as it can be read. */
  openLink(text: string, opening: LinkOpening = {}): Promise<void> {
    const { link, problems } = decodeLink(text);
    this.linkProblems$.next(problems);
    return this.showLink(link, { frameless: !/[#&]frame=/.test(text), ...opening });
  }
}
