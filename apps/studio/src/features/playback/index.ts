import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import { playbackCommands } from "./commands";
import { GapNotice } from "./GapNotice";
import { Transport } from "./Transport";

/** The controls and keys that move the playhead. */
export const playbackFeature: Feature = (studio) => ({
  dockControls: [{ id: "transport", Component: Transport }],
  sceneOverlays: [{ id: "gap", Component: GapNotice, order: 100 }],
  commands: [{ heading: "Playback", commands: playbackCommands(studio), order: 10 }],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** Buttons that change how play behaves, after the loop's. */
    transportControls: Part;
  }
}
