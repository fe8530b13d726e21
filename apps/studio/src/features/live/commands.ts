import type { Command } from "../../model/contributions";
import { servedFact } from "../../model/served";
import type { Studio } from "../../model/studio";
import { follow, isLive } from "./following";
import { openLiveSession } from "./live-session";

export function goLive(studio: Studio): void {
  const recording = studio.recording$.value;
  if (!isLive(studio, recording)) openLiveSession();
  else if (recording.finished) studio.player.goTo(studio.player.lastFrame());
  else follow(studio);
}

export const liveCommands = (studio: Studio): readonly Command[] =>
  servedFact("live") ? [{ label: "Return to live", key: "Shift+End", run: () => goLive(studio) }] : [];
