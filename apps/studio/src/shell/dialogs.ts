import { type ComponentType, lazy } from "react";
import { KeysDialog } from "../commands/KeysDialog";
import { Palette } from "../commands/Palette";

/** Each renders a `Dialog`, and is mounted only while it is open. */
export const DIALOGS: Record<string, ComponentType> = {
  palette: Palette,
  keys: KeysDialog,
  report: lazy(() => import("../opening/ReportDialog")),
  place: lazy(() => import("../panels/cells/PlaceDialog")),
  "log-options": lazy(() => import("../import-options/LogOptionsDialog")),
  share: lazy(() => import("../links/share/ShareDialog")),
  "link-data": lazy(() => import("../links/DataDialog")),
  compare: lazy(() => import("../panels/compare/CompareDialog")),
  match: lazy(() => import("../panels/compare/MatchDialog")),
};
