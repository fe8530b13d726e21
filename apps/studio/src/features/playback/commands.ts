import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";

export const playbackCommands = (studio: Studio): readonly Command[] => [
  { label: "Play or pause", key: " ", run: () => studio.player.togglePlay() },
  { label: "Next frame", key: "ArrowRight", run: () => studio.player.stepFrames(1) },
  { label: "Previous frame", key: "ArrowLeft", run: () => studio.player.stepFrames(-1) },
  { label: "Ten frames forward", key: "Shift+ArrowRight", run: () => studio.player.stepFrames(10) },
  { label: "Ten frames back", key: "Shift+ArrowLeft", run: () => studio.player.stepFrames(-10) },
  { label: "Next event", key: ".", run: () => studio.player.stepEvent(1) },
  { label: "Previous event", key: ",", run: () => studio.player.stepEvent(-1) },
  { label: "Next packet of the selection", key: "]", run: () => studio.player.stepPacket(1) },
  { label: "Previous packet of the selection", key: "[", run: () => studio.player.stepPacket(-1) },
  { label: "First frame", key: "Home", run: () => studio.player.goTo(0) },
  { label: "Last frame", key: "End", run: () => studio.player.goTo(studio.player.lastFrame()) },
  { label: "Play faster", key: ">", run: () => studio.player.changeSpeed(1) },
  { label: "Play slower", key: "<", run: () => studio.player.changeSpeed(-1) },
  { label: "Loop on or off", key: "l", run: () => studio.player.toggleLoop() },
  { label: "Start the loop here", key: "i", run: () => studio.player.setLoopEnd("from") },
  { label: "End the loop here", key: "o", run: () => studio.player.setLoopEnd("to") },
  {
    label: "Skip idle stretches, or stop skipping",
    run: () => studio.player.skipIdle$.next(!studio.player.skipIdle$.value),
  },
];
