import { lazy } from "react";
import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import { openingCommands } from "./commands";
import { ProvenanceBadge } from "./ProvenanceBadge";

export { DropTarget } from "./DropTarget";
export { LoadingBar } from "./LoadingBar";
export { addGeometry, openDefaultScenario, openFiles, openRecent, openScenario } from "./open";

/** Opening files, and the report of what was read. */
export const openingFeature: Feature = (studio) => ({
  commands: [{ heading: "Studio", commands: openingCommands(studio), order: 80 }],
  dialogs: [{ id: "report", Component: lazy(() => import("./ReportDialog")) }],
  headerBadges: [{ id: "provenance", Component: ProvenanceBadge, order: 20 }],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** In the import report, under its warnings. */
    reportSections: Part;
  }
}
