import type { Command } from "../commands/command";
import { session$ } from "../engine/session";
import { goTo, lastFrame } from "../engine/transport";
import { follow, isLive } from "./following";
import { openLiveSession } from "./live-session";
import { servedFact } from "./served";

export function goLive(): void {
  const session = session$.value;
  if (!isLive(session)) openLiveSession();
  else if (session.finished) goTo(lastFrame());
  else follow();
}

export const LIVE_COMMANDS: readonly Command[] = servedFact("live")
  ? [{ label: "Return to live", key: "Shift+End", run: goLive }]
  : [];
