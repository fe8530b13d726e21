import type { ComponentType } from "react";
import { KeysDialog } from "../commands/KeysDialog";
import { Palette } from "../commands/Palette";
import { DataDialog } from "../links/DataDialog";
import { ReportDialog } from "../opening/ReportDialog";

/** Each renders a `Dialog`, and is mounted only while it is open. */
export const DIALOGS: Record<string, ComponentType> = {
  palette: Palette,
  keys: KeysDialog,
  report: ReportDialog,
  "link-data": DataDialog,
};
