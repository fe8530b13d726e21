import {
  changeSpeed,
  goTo,
  lastFrame,
  setLoopEnd,
  skipIdle$,
  stepEvent,
  stepFrames,
  stepPacket,
  toggleLoop,
  togglePlay,
} from "../engine/transport";
import type { Command } from "./command";

export const PLAYBACK_COMMANDS: readonly Command[] = [
  { label: "Play or pause", key: " ", run: togglePlay },
  { label: "Next frame", key: "ArrowRight", run: () => stepFrames(1) },
  { label: "Previous frame", key: "ArrowLeft", run: () => stepFrames(-1) },
  { label: "Ten frames on", key: "Shift+ArrowRight", run: () => stepFrames(10) },
  { label: "Ten frames back", key: "Shift+ArrowLeft", run: () => stepFrames(-10) },
  { label: "Next event", key: ".", run: () => stepEvent(1) },
  { label: "Previous event", key: ",", run: () => stepEvent(-1) },
  { label: "Next packet of the selection", key: "]", run: () => stepPacket(1) },
  { label: "Previous packet of the selection", key: "[", run: () => stepPacket(-1) },
  { label: "First frame", key: "Home", run: () => goTo(0) },
  { label: "Last frame", key: "End", run: () => goTo(lastFrame()) },
  { label: "Play faster", key: ">", run: () => changeSpeed(1) },
  { label: "Play slower", key: "<", run: () => changeSpeed(-1) },
  { label: "Loop on or off", key: "l", run: toggleLoop },
  { label: "Start the loop here", key: "i", run: () => setLoopEnd("from") },
  { label: "End the loop here", key: "o", run: () => setLoopEnd("to") },
  { label: "Skip idle stretches, or stop skipping", run: () => skipIdle$.next(!skipIdle$.value) },
];
