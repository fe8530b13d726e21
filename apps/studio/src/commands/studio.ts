import { openDialog } from "../engine/dialog";
import { showPage } from "../engine/page";
import { toggleTheme } from "../engine/theme";
import { selectEntity, showPanel } from "../engine/view";
import { pickFiles } from "../opening/files";
import { addGeometry, openFiles } from "../opening/open";
import { PANELS } from "../panels";
import type { Command } from "./command";

export const STUDIO_COMMANDS: readonly Command[] = [
  { label: "Search or run a command", key: "Mod+k", anywhere: true, run: () => openDialog("palette") },
  { label: "All keys", key: "?", anywhere: true, run: () => openDialog("keys") },
  { label: "Open files…", key: "Mod+o", anywhere: true, run: () => pickFiles().then(openFiles) },
  { label: "Open a folder…", anywhere: true, run: () => pickFiles("folder").then(openFiles) },
  { label: "Start page and scenarios", anywhere: true, run: () => showPage("start") },
  { label: "Add geometry to this recording…", run: () => pickFiles().then(addGeometry) },
  { label: "Import report and model assumptions", run: () => openDialog("report") },
  { label: "Clear the selection", key: "Escape", run: () => selectEntity(undefined) },
  { label: "Switch between the dark and light themes", anywhere: true, run: toggleTheme },
  ...PANELS.map(({ id, area, title }) => ({ label: `Show ${title}`, run: () => showPanel(area, id) })),
];
