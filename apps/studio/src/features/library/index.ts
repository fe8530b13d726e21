import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { isInLibrary } from "../../model/served";
import { arriveAtLibrary } from "./arrive";
import { LibraryButton, libraryCommands } from "./LibraryButton";
import { NoteSharingSummary, NoteStatusBadge } from "./NoteSharing";
import { ShareToLibrary } from "./ShareToLibrary";
import { TokenBanner } from "./TokenBanner";

/** A team's library of recordings and shared notes. */
export const libraryFeature: Feature = (studio) => ({
  commands: [{ heading: "Studio", commands: libraryCommands(studio), order: 90 }],
  pages: [{ id: "library", Component: lazy(() => import("./LibraryPage")) }],
  headerActions: [{ id: "library", Component: LibraryButton, order: 10 }],
  startActions: [{ id: "library", Component: LibraryButton }],
  shareDestinations: [{ id: "library", Component: ShareToLibrary }],
  ...(isInLibrary() && {
    banners: [{ id: "token", Component: TokenBanner }],
    noteBadges: [{ id: "library", Component: NoteStatusBadge }],
    noteSummaries: [{ id: "library", Component: NoteSharingSummary }],
  }),
  startup: [{ run: () => arriveAtLibrary(studio) }],
});
