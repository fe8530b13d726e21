import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { LaneExpansion } from "./lanes/open-lanes";
import { stepMark } from "./step-mark";
import { panBy, showAll, showRange, zoomBy } from "./zoom";

const PAN_SHARE = 0.25;

function zoomToLoop(studio: Studio): void {
  const { loop } = studio.view$.value;
  if (loop) showRange(studio, loop);
  else studio.notices.notify("Set a loop first: Shift-drag on the timeline, or press I and O.");
}

function toggleSelectedLane(studio: Studio): void {
  const { entity } = studio.view$.value;
  if (entity === undefined) studio.notices.notify("Select an entity to open its lane.");
  else studio.recordingState(LaneExpansion).toggleLane(entity);
  studio.view.showPanel("bottom", "timeline");
}

export const timelineCommands = (studio: Studio): readonly Command[] => [
  { label: "Zoom the timeline in", key: "+", run: () => zoomBy(studio, 0.5) },
  { label: "Zoom the timeline in a little", key: "=", run: () => zoomBy(studio, 0.8) },
  { label: "Zoom the timeline out", key: "-", run: () => zoomBy(studio, 2) },
  { label: "Show the whole recording", key: "0", run: () => showAll(studio) },
  { label: "Zoom to the loop", key: "y", run: () => zoomToLoop(studio) },
  { label: "Pan the timeline to earlier frames", key: "{", run: () => panBy(studio, -PAN_SHARE) },
  { label: "Pan the timeline to later frames", key: "}", run: () => panBy(studio, PAN_SHARE) },
  { label: "Next mark", key: "k", run: () => stepMark(studio, 1) },
  { label: "Previous mark", key: "j", run: () => stepMark(studio, -1) },
  { label: "Open or close the selection's lane", key: "u", run: () => toggleSelectedLane(studio) },
];
