import { type ComponentType, lazy } from "react";

export const PAGES: Record<string, ComponentType> = {
  library: lazy(() => import("../library/LibraryPage")),
  live: lazy(() => import("../live/WaitingPage")),
  start: lazy(() => import("../start/StartPage")),
};
