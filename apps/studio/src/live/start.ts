import { joinLiveSession } from "./live-session";
import { addressHasLink, servedFact, servedUrl } from "./served";

/** An address with no link in it stands for whatever the server was started with. Puts that in the address bar. */
export async function startAsServed(): Promise<void> {
  const [live, recording] = [servedFact("live"), servedFact("recording")];
  if (live) await joinLiveSession(live);
  else if (recording && !addressHasLink()) {
    history.replaceState(null, "", `#${new URLSearchParams({ url: servedUrl(recording) })}`);
  }
}
