import { pickFiles } from "../../bindings/files";
import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { addGeometry, openFiles, openFolder } from "./open";

export const openingCommands = (studio: Studio): readonly Command[] => [
  {
    label: "Open files…",
    key: "Mod+o",
    anywhere: true,
    run: () => pickFiles().then((files) => openFiles(studio, files)),
  },
  {
    label: "Open a folder…",
    anywhere: true,
    run: () => openFolder(studio),
  },
  {
    label: "Add geometry to this recording…",
    run: () => pickFiles().then((files) => addGeometry(studio, files)),
  },
  { label: "Import report and model assumptions", run: () => studio.shell.openDialog("report") },
];
