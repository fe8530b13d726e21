import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { plotCommands } from "./commands";
import type { PlotOverlay } from "./overlays";
import type { SessionPlot } from "./session-plots";

export type { OverlayLine, PlotWindow } from "./overlays";
export { logMeasure } from "./plot-list";
export type { SessionPlot };

/** Numbers over time. */
export const plotsFeature: Feature = (studio) => ({
  panels: [
    { id: "plots", title: "Plots", area: "bottom", order: 40, Content: lazy(() => import("./Plots")) },
  ],
  commands: [{ heading: "Timeline", commands: plotCommands(studio), order: 31 }],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    plotOverlays: PlotOverlay;
    sessionPlots: SessionPlot;
  }
}
