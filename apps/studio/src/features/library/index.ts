import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { arriveAtLibrary } from "./arrive";
import { LibraryButton, libraryCommands } from "./LibraryButton";
import { ShareToLibrary } from "./ShareToLibrary";

/** A team's library of recordings and shared notes. */
export const libraryFeature: Feature = (studio) => ({
  commands: [{ heading: "Studio", commands: libraryCommands(studio), order: 90 }],
  pages: [{ id: "library", Component: lazy(() => import("./LibraryPage")) }],
  headerActions: [{ id: "library", Component: LibraryButton, order: 10 }],
  startActions: [{ id: "library", Component: LibraryButton }],
  shareDestinations: [{ id: "library", Component: ShareToLibrary }],
  startup: [{ run: () => arriveAtLibrary(studio) }],
});
