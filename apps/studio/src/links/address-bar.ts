// The address bar always holds a link to what is on screen. Going somewhere else adds an entry to the history;
// a camera move, a filter, or the rest of a scrub only rewrites the present one.
import { encodeLink, type Link } from "@dreamscope/evidence";
import { asyncScheduler, filter, merge, throttleTime } from "rxjs";
import { page$ } from "../engine/page";
import { session$ } from "../engine/session";
import { playing$ } from "../engine/transport";
import { view$ } from "../engine/view";
import { openDefaultScenario } from "../opening/open";
import { comparison$ } from "./comparison";
import { currentLink } from "./current-link";
import { notes$ } from "./notes";
import { openingLink$, openLink } from "./open-link";
import { pins$ } from "./pins";
import { carriedEvidence } from "./standalone";
import { lastingKey, subject$ } from "./subject";

/** Safari refuses more than 100 rewrites in 30 seconds. */
const WRITE_EVERY_MS = 320;
/** Moves closer together than this are one gesture. */
const GESTURE_MS = 700;

/** Marks the entries that this page wrote. */
const OURS = "dreamscope";

/** Where the present entry is; undefined until the page has one of its own. */
let place: string | undefined;
let movedAt = Number.NEGATIVE_INFINITY;
let readingAddress = false;
let held = false;

const placeOf = ({ data, view }: Link): string =>
  [lastingKey(data), view.frame, view.event, view.entity, view.item].join();

const isSettled = (): boolean =>
  !held &&
  !playing$.value &&
  page$.value === null &&
  !openingLink$.value &&
  subject$.value !== null &&
  subject$.value.handle === session$.value?.handle;

function write(): void {
  const link = currentLink();
  const hash = `#${encodeLink(link)}`;
  const moved = place !== undefined && place !== placeOf(link);
  const adds = moved && performance.now() - movedAt > GESTURE_MS;
  if (moved) movedAt = performance.now();
  place = placeOf(link);
  if (hash !== location.hash) history[adds ? "pushState" : "replaceState"](OURS, "", hash);
}

function read(revisit: boolean): void {
  const carried = carriedEvidence();
  const text = location.hash.includes("=") ? location.hash : carried?.link;
  readingAddress = text !== undefined;
  place = undefined;
  if (text) void openLink(text, { revisit, from: session$.value ? undefined : carried?.request() });
  else if (!session$.value) void openDefaultScenario();
}

/** For work that moves the playhead and puts it back. */
export async function withoutHistory<Result>(work: () => Promise<Result>): Promise<Result> {
  held = true;
  try {
    return await work();
  } finally {
    held = false;
  }
}

export function followAddressBar(): void {
  // The entry that a link was opened from is that link's own, and the next move starts a new one.
  openingLink$.pipe(filter((opening) => !opening && readingAddress)).subscribe(() => {
    readingAddress = false;
    place = placeOf(currentLink());
    movedAt = Number.NEGATIVE_INFINITY;
  });
  merge(view$, pins$, notes$, comparison$, subject$, playing$, page$, openingLink$)
    .pipe(throttleTime(WRITE_EVERY_MS, asyncScheduler, { leading: true, trailing: true }), filter(isSettled))
    .subscribe(write);
  addEventListener("popstate", (event) => read(event.state === OURS));
  read(false);
}
