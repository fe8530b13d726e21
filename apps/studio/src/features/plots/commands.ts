import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { exportPlots } from "./export-plots";
import { PlotPicker } from "./plot-list";

export const plotCommands = (studio: Studio): readonly Command[] => [
  { label: "Add a plot…", run: () => studio.recordingState(PlotPicker).openPicker() },
  { label: "Export the plots as CSV", run: () => exportPlots(studio) },
];
