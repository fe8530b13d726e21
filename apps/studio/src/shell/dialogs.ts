import { type ComponentType, lazy } from "react";
import { KeysDialog } from "../commands/KeysDialog";
import { Palette } from "../commands/Palette";
import { LogOptionsDialog } from "../import-options/LogOptionsDialog";
import { DataDialog } from "../links/DataDialog";
import { ShareDialog } from "../links/share/ShareDialog";
import { ReportDialog } from "../opening/ReportDialog";
import { PlaceDialog } from "../panels/cells/PlaceDialog";

/** Each renders a `Dialog`, and is mounted only while it is open. */
export const DIALOGS: Record<string, ComponentType> = {
  palette: Palette,
  keys: KeysDialog,
  report: ReportDialog,
  place: PlaceDialog,
  "log-options": LogOptionsDialog,
  share: ShareDialog,
  "link-data": DataDialog,
  compare: lazy(() => import("../panels/compare/CompareDialog")),
  match: lazy(() => import("../panels/compare/MatchDialog")),
};
