import "./world.css";
import { lazy } from "react";
import { merge, switchMap } from "rxjs";
import type { Feature } from "../../model/feature";
import { servedFact, servedUrl } from "../../model/served";
import { GameDataChoice } from "./choosing/choice";
import { GameDataBanner, GameDataButton } from "./choosing/Prompts";
import { worldLayer } from "./layer/layer";
import { NearbyWorld } from "./nearby";
import { WorldState } from "./world-state";

export { GameDataButton } from "./choosing/Prompts";
export { CUT_AT_BODY } from "./layer/cut";
export { isWorldKnownAt, solidKeyOf, withNearbyWorld, withProbedWorld } from "./nearby";
export { bodyShapes } from "./shapes";
export { mayHaveWorld, putWorldUnder, useWorld, useWorldValue, worldChanges, worldOf } from "./world-state";

/** The game's collision world under every recording. */
export const worldFeature: Feature = (studio) => {
  const choice = studio.state(GameDataChoice);
  const state = (): WorldState => studio.recordingState(WorldState);
  const { handle$ } = studio.recordings;
  studio.own(handle$.subscribe(() => studio.recordingState(NearbyWorld)));
  function start(): Promise<void> {
    const served = servedFact("game-data");
    return choice.start(served && servedUrl(served));
  }
  return {
    // Before a link is opened, so that its pins are checked on the files.
    startup: [{ run: start, order: -10 }],
    layers: [{ ...worldLayer(studio), order: 85 }],
    dialogs: [{ id: "game-data", Component: lazy(() => import("./choosing/GameDataDialog")) }],
    banners: [{ id: "game-data", Component: GameDataBanner, order: 10 }],
    startActions: [{ id: "game-data", Component: GameDataButton, order: 10 }],
    fileHandlers: [{ take: (files) => choice.takeFrom(files) }],
    linkFields: [
      {
        read: () => state().linkFields(),
        changes$: handle$.pipe(switchMap(() => merge(state().world$, state().linked$))),
        apply: ({ link }) => state().applyLink(link),
      },
    ],
    commands: [
      {
        heading: "Geometry",
        order: 40,
        commands: [
          {
            label: "Choose the game's data…",
            anywhere: true,
            run: () => studio.shell.openDialog("game-data"),
          },
        ],
      },
    ],
  };
};
