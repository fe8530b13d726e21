import type { Feature } from "../../model/feature";
import { MAP, MapCard, opensWithMap } from "./MapCard";
import { copyTeleloc } from "./places";
import { walkedLayer } from "./walked";

/** Places in the game's terms, the map of the session, and the rooms that only the recording knows. */
export const mapFeature: Feature = (studio) => {
  function toggleMap(): void {
    const recording = studio.recording$.value;
    if (recording) studio.view.setLayer(MAP, !(studio.view$.value.layers[MAP] ?? opensWithMap(recording)));
  }
  return {
    sceneOverlays: [{ id: "The map", Component: MapCard }],
    layers: [{ ...walkedLayer(studio), order: 86 }],
    commands: [
      {
        heading: "Scene",
        order: 20,
        commands: [
          { label: "Copy the place as @teleloc", run: () => copyTeleloc(studio) },
          { label: "Show or hide the map of the session", run: toggleMap },
        ],
      },
    ],
  };
};
