import type { View } from "@dreamscope/evidence";
import { createContext, use } from "react";
import type { Lifetime } from "../model/lifetime";
import type { Moment } from "../model/moments";
import type { OpenRecording } from "../model/recordings";
import type { StateClass, Studio } from "../model/studio";
import { useValue } from "../ui/use-value";

export const StudioContext = createContext<Studio | null>(null);

export function useStudio(): Studio {
  const studio = use(StudioContext);
  if (!studio) throw new Error("No studio is provided.");
  return studio;
}

/** The studio's instance of a feature's state. */
export const useFeatureState = <State extends Lifetime>(Class: StateClass<State>): State =>
  useStudio().state(Class);

/** The open recording's instance of a feature's state. The component renders again with the next recording's. */
export function useRecordingState<State extends Lifetime>(Class: StateClass<State>): State {
  const studio = useStudio();
  return useValue(studio.recording$, () => studio.recordingState(Class));
}

/** For components inside the workspace, which is only mounted while a recording is open. */
export function useRecording(): OpenRecording {
  const recording = useValue(useStudio().recording$);
  if (!recording) throw new Error("No recording is open.");
  return recording;
}

export const useView = <Part>(select: (view: View) => Part): Part => useValue(useStudio().view$, select);

export const useMoment = <Part>(select: (moment: Moment) => Part): Part =>
  useValue(useStudio().moment$, select);
