import { lazy } from "react";
import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { NamedFile } from "../../worker/protocol";
import { openingCommands } from "./commands";
import { LeftOutBanner } from "./LeftOutBanner";
import { ProvenanceBadge } from "./ProvenanceBadge";
import { SourceFiles } from "./source-files";

export { DropTarget } from "./DropTarget";
export { LoadingBar } from "./LoadingBar";
export {
  addGeometry,
  importAgain,
  openDefaultScenario,
  openFiles,
  openFolder,
  openRecent,
  openScenario,
  warningsOf,
} from "./open";
export { hasSameSources, isCapture, SourceFiles, timedSources, wrongFilesMessage } from "./source-files";

/** Opening files, and the report of what was read. */
export const openingFeature: Feature = (studio) => {
  studio.state(SourceFiles);
  return {
    commands: [{ heading: "Studio", commands: openingCommands(studio), order: 80 }],
    dialogs: [{ id: "report", Component: lazy(() => import("./ReportDialog")) }],
    headerBadges: [{ id: "provenance", Component: ProvenanceBadge, order: 20 }],
    banners: [{ id: "left out", Component: LeftOutBanner, order: 20 }],
  };
};

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** In the import report, under its warnings. */
    reportSections: Part;
    /** Each takes out the files that are for it and are no recording, and gives back the rest. */
    fileHandlers: { readonly take: (files: readonly NamedFile[]) => Promise<readonly NamedFile[]> };
    /** Buttons in the banner that says which inputs were left out. */
    leftOutActions: Part;
    /** Called when files have opened, or with null when they have not. True stops the notice of what was read. */
    afterOpening: {
      readonly takeOver: (files: readonly NamedFile[], recording: OpenRecording | null) => Promise<boolean>;
    };
  }
}
