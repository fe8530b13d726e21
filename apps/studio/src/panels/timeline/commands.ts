import type { Command } from "../../commands/command";
import { notify } from "../../engine/notices";
import { showPanel, view$ } from "../../engine/view";
import { exportPlots } from "../plots/export-plots";
import { openPicker } from "../plots/plot-list";
import { toggleLane } from "./lanes/open-lanes";
import { stepMark } from "./step-mark";
import { panBy, showAll, showRange, zoomBy } from "./zoom";

const PAN_SHARE = 0.25;

function zoomToLoop(): void {
  const { loop } = view$.value;
  if (loop) showRange(loop);
  else notify("Set a loop first: Shift-drag on the timeline, or press I and O.");
}

function toggleSelectedLane(): void {
  const { entity } = view$.value;
  if (entity === undefined) notify("Select an entity to open its lane.");
  else toggleLane(entity);
  showPanel("bottom", "timeline");
}

export const TIMELINE_COMMANDS: readonly Command[] = [
  { label: "Zoom the timeline in", key: "+", run: () => zoomBy(0.5) },
  { label: "Zoom the timeline in a little", key: "=", run: () => zoomBy(0.8) },
  { label: "Zoom the timeline out", key: "-", run: () => zoomBy(2) },
  { label: "Show the whole recording", key: "0", run: showAll },
  { label: "Zoom to the loop", key: "y", run: zoomToLoop },
  { label: "Pan the timeline to earlier frames", key: "{", run: () => panBy(-PAN_SHARE) },
  { label: "Pan the timeline to later frames", key: "}", run: () => panBy(PAN_SHARE) },
  { label: "Next mark", key: "k", run: () => stepMark(1) },
  { label: "Previous mark", key: "j", run: () => stepMark(-1) },
  { label: "Open or close the selection's lane", key: "u", run: toggleSelectedLane },
  { label: "Add a plot…", run: openPicker },
  { label: "Export the plots as CSV", run: exportPlots },
];
