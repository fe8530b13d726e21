import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { liveCommands } from "./commands";
import { LiveBadge } from "./LiveBadge";
import { LiveBanner } from "./LiveBanner";
import { startLive } from "./start";

/** Following a session while it is recorded. */
export const liveFeature: Feature = (studio) => ({
  commands: [{ heading: "Playback", commands: liveCommands(studio), order: 11 }],
  pages: [{ id: "live", Component: lazy(() => import("./WaitingPage")) }],
  headerBadges: [{ id: "live", Component: LiveBadge, order: 10 }],
  banners: [{ id: "live", Component: LiveBanner }],
  startup: [{ run: () => startLive(studio) }],
});
