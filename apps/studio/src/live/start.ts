import { filter, firstValueFrom, fromEvent, merge, NEVER, type Observable } from "rxjs";
import { showPage } from "../engine/page";
import { session$ } from "../engine/session";
import { arriveAtLibrary } from "../library/arrive";
import { IN_LIBRARY } from "../library/library";
import { joinLiveSession } from "./live-session";
import { addressHasLink, isServedRecording, servedFact, servedUrl } from "./served";

const putInAddress = (fields: Record<string, string>): void =>
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);

/** A tab that is reloaded after the command was started again is meant to show the new session. */
function isReloadOfEarlierSession(): boolean {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isOver = fields.has("live") && !fields.has("slice") && !isServedRecording(fields.get("url") ?? "");
  return isOver && arrival?.type === "reload";
}

/** Gives what the page was waiting for, or undefined if the user has opened something meanwhile. */
async function waitOn(page: string, awaited$: Observable<string> = NEVER): Promise<string | undefined> {
  showPage(page);
  const first = await firstValueFrom(
    merge(awaited$, session$.pipe(filter(Boolean)), fromEvent(window, "popstate")),
  );
  return typeof first === "string" ? first : undefined;
}

/**
 * An address with no link in it stands for whatever the server was started with. Resolves when the address bar
 * can be followed.
 */
export async function startAsServed(): Promise<void> {
  const isLive = servedFact("live") !== undefined;
  if (isLive && isReloadOfEarlierSession()) history.replaceState(null, "", location.pathname);
  const begun$ = isLive ? joinLiveSession(/[#&]frame=/.test(location.hash)) : undefined;
  if (IN_LIBRARY) await arriveAtLibrary();
  if (addressHasLink()) return;
  const recording = servedFact("recording");
  if (recording) putInAddress({ url: servedUrl(recording) });
  else if (IN_LIBRARY) await waitOn("library");
  else if (begun$) {
    const path = await waitOn("live", begun$);
    if (path) putInAddress({ live: "1", url: servedUrl(path) });
  }
}
