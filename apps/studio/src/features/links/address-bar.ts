// The address bar always holds a link to what is on screen. Going somewhere else adds an entry to the history;
// a camera move, a filter, or the rest of a scrub only rewrites the present one.

import { DEFAULT_VIEW, encodeLink, type Link } from "@dreamscope/evidence";
import {
  asyncScheduler,
  debounceTime,
  filter,
  merge,
  type Observable,
  tap,
  throttle,
  throttleTime,
} from "rxjs";
import { FeatureState } from "../../model/feature";
import { addressHasLink, putInAddress, servedFact, servedUrl } from "../../model/served";
import { openDefaultScenario } from "../opening";
import { addressLink } from "./current-link";
import { LinkOpener } from "./open-link";
import { PinStore } from "./pins";
import { carriedEvidence } from "./standalone";
import { LinkSubject } from "./subject";

/** Safari refuses more than 100 rewrites in 30 seconds. */
const WRITE_EVERY_MS = 320;
/** Moves closer together than this are one gesture. */
const GESTURE_MS = 700;

/** Marks the entries that this page wrote. */
const OURS = "dreamscope";

/** The pins, the notes and whatever else the link says apart from its data and view. */
const claimsOf = (link: Link): string => encodeLink({ ...link, data: {}, view: DEFAULT_VIEW });

/** Keeps the address bar and the screen the same. */
export class AddressBar extends FeatureState {
  private readonly opener = this.studio.state(LinkOpener);
  private readonly linkSubject = this.studio.state(LinkSubject);
  private readonly pinStore = this.studio.state(PinStore);
  /** Where the present entry is; undefined until the page has one of its own. */
  private place: string | undefined;
  private claims: string | undefined;
  private movedAt = Number.NEGATIVE_INFINITY;
  private readingAddress = false;
  private held = false;

  private isSettled(): boolean {
    return (
      !this.held &&
      this.studio.shell.page$.value === null &&
      !this.opener.openingLink$.value &&
      this.linkSubject.subject$.value !== null &&
      this.linkSubject.subject$.value.handle === this.studio.recording$.value?.handle
    );
  }

  private placeOf({ view }: Link): string {
    return [
      this.linkSubject.subject$.value?.identity.key,
      view.frame,
      view.event,
      view.entity,
      view.item,
    ].join();
  }

  private write(): void {
    const link = addressLink(this.studio);
    const claims = claimsOf(link);
    // Play alone writes nothing, but a reload during play must not undo a change to the pins or the notes.
    if (this.studio.player.playing$.value && (this.claims ?? claims) === claims) return;
    this.claims = claims;
    const hash = `#${encodeLink(link)}`;
    const moved = this.place !== undefined && this.place !== this.placeOf(link);
    const adds = moved && performance.now() - this.movedAt > GESTURE_MS;
    if (moved) this.movedAt = performance.now();
    this.place = this.placeOf(link);
    if (hash !== location.hash) history[adds ? "pushState" : "replaceState"](OURS, "", hash);
  }

  /** The first and the last of a run of changes. Like play, a held key or a scrub writes nothing on its way. */
  private viewAtRests(): Observable<unknown> {
    const { view$, player } = this.studio;
    return view$.pipe(
      tap(() => {
        const now = performance.now();
        if (now - this.movedAt <= GESTURE_MS && !player.playing$.value) this.movedAt = now;
      }),
      throttle(() => view$.pipe(debounceTime(WRITE_EVERY_MS)), { leading: true, trailing: true }),
    );
  }

  private read(revisit: boolean): void {
    const carried = carriedEvidence();
    const text = location.hash.includes("=") ? location.hash : carried?.link;
    this.readingAddress = text !== undefined;
    this.place = undefined;
    if (text)
      void this.opener.openLink(text, {
        revisit,
        from: this.studio.recording$.value ? undefined : carried?.request(),
      });
    else if (!this.studio.recording$.value) void openDefaultScenario(this.studio);
  }

  /** For work that moves the playhead and puts it back. */
  async withoutHistory<Result>(work: () => Promise<Result>): Promise<Result> {
    this.held = true;
    try {
      return await work();
    } finally {
      this.held = false;
    }
  }

  followAddressBar(): void {
    // An address with no link in it stands for the recording that the server was started with.
    const served = servedFact("recording");
    if (served && !addressHasLink()) putInAddress({ url: servedUrl(served) });
    // The entry that a link was opened from is that link's own, and the next move starts a new one.
    this.own(
      this.opener.openingLink$.pipe(filter((opening) => !opening && this.readingAddress)).subscribe(() => {
        this.readingAddress = false;
        this.place = this.placeOf(addressLink(this.studio));
        this.claims = claimsOf(addressLink(this.studio));
        this.movedAt = Number.NEGATIVE_INFINITY;
      }),
    );
    const fields = this.studio.contributions.all("linkFields").map((field) => field.changes$);
    this.own(
      merge(
        this.viewAtRests(),
        this.pinStore.pins$,
        ...fields,
        this.linkSubject.subject$,
        this.studio.player.playing$,
        this.studio.shell.page$,
        this.opener.openingLink$,
      )
        .pipe(
          throttleTime(WRITE_EVERY_MS, asyncScheduler, { leading: true, trailing: true }),
          filter(() => this.isSettled()),
        )
        .subscribe(() => this.write()),
    );
    addEventListener("popstate", (event) => this.read(event.state === OURS), { signal: this.signal });
    this.read(false);
  }
}
