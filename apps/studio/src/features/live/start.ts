import { addressHasLink, isServedRecording, putInAddress, servedFact, servedUrl } from "../../model/served";
import type { Studio } from "../../model/studio";
import { waitOnPage } from "../links";
import { LiveReader } from "./live-session";

/** A tab that is reloaded after the command was started again is meant to show the new session. */
function isReloadOfEarlierSession(): boolean {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isOver = fields.has("live") && !fields.has("slice") && !isServedRecording(fields.get("url") ?? "");
  return isOver && arrival?.type === "reload";
}

/** Under `dreamscope open --live`, an address with no link in it stands for the live session. */
export async function startLive(studio: Studio): Promise<void> {
  if (servedFact("live") === undefined) return;
  if (isReloadOfEarlierSession()) history.replaceState(null, "", location.pathname);
  const begun$ = studio.state(LiveReader).joinLiveSession(/[#&]frame=/.test(location.hash));
  if (addressHasLink()) return;
  const path = await waitOnPage(studio, "live", begun$);
  if (path) putInAddress({ live: "1", url: servedUrl(path) });
}
