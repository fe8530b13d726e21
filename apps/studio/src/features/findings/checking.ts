import type { Finding } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { BehaviorSubject, merge } from "rxjs";
import { useFeatureState } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import { isServedRecording } from "../../model/served";
import type { Studio } from "../../model/studio";
import { useValue } from "../../ui/use-value";
import { RegisterStore } from "./register";
import type { CheckProgress } from "./service";

export interface Checking extends Partial<Omit<CheckProgress, "stage">> {
  readonly handle: number;
  /** `paused`: it waits for the user, who paused it, or must allow a download. */
  readonly stage: CheckProgress["stage"] | "paused" | "failed";
  readonly error?: string;
}

/** The checks read all of a recording. A larger one than this is not downloaded for them unasked. */
const UNASKED_BYTES = 2_000_000;

const NO_FINDINGS: readonly Finding[] = [];

export const findingsOf = ({ report }: Checking): readonly Finding[] => report?.findings ?? NO_FINDINGS;

export const useFindings = (): readonly Finding[] => {
  const checkRunner = useFeatureState(CheckRunner);
  return useValue(checkRunner.checking$, findingsOf);
};

/** A finished recording at a URL is read by range. Whatever else is opened has been read whole. */
export function isRemote({ request: { origin }, finished, manifest }: OpenRecording): boolean {
  if (origin?.kind !== "url" || !finished || isServedRecording(origin.url)) return false;
  return !manifest.sources.some(({ name }) => origin.url.replace(/[?#].*/s, "").endsWith(`/${name}`));
}

/** Runs the checks over the open recording, a stretch at a time. */
export class CheckRunner extends FeatureState {
  private readonly registerStore = this.studio.state(RegisterStore);
  readonly checking$ = new BehaviorSubject<Checking>({ handle: 0, stage: "paused" });
  private isBusy = false;
  /** Set when the recording or the register has changed since the last stretch began. */
  private isDue = false;

  constructor(studio: Studio) {
    super(studio);
    this.own(
      merge(studio.recording$, this.registerStore.register$).subscribe(() => {
        const recording = studio.recording$.value;
        const handle = recording?.handle ?? 0;
        if (handle !== this.checking$.value.handle) {
          const waits = !recording || (isRemote(recording) && recording.bytes > UNASKED_BYTES);
          this.checking$.next({ handle, stage: waits ? "paused" : "running" });
        }
        void this.keepChecking();
      }),
    );
  }

  pauseChecks(): void {
    this.checking$.next({ ...this.checking$.value, stage: "paused" });
  }

  runChecks(): void {
    this.checking$.next({ ...this.checking$.value, stage: "running", error: undefined });
    void this.keepChecking();
  }

  private async checkStretch(recording: OpenRecording): Promise<void> {
    const { handle, geometry, request } = recording;
    const register = this.registerStore.register$.value;
    const growing = request.expected?.live === true || this.studio.recordings.loading$.value !== null;
    const isWanted = (): boolean =>
      this.checking$.value.handle === handle && this.registerStore.register$.value === register;
    try {
      const progress = await this.studio.worker.ask(recording, "continueChecks", {
        register,
        solids: geometry.length,
        growing,
      });
      const isPaused = this.checking$.value.stage === "paused" && progress.stage !== "done";
      if (isWanted())
        this.checking$.next({ handle, ...progress, stage: isPaused ? "paused" : progress.stage });
    } catch (error) {
      if (isWanted()) this.checking$.next({ handle, stage: "failed", error: messageOf(error) });
    }
  }

  private async keepChecking(): Promise<void> {
    this.isDue = true;
    if (this.isBusy) return;
    this.isBusy = true;
    // The first frame is asked for in this turn, and goes ahead.
    await new Promise((resolve) => setTimeout(resolve));
    const goesOn = ({ stage }: Checking): boolean =>
      stage === "running" || (this.isDue && stage !== "paused");
    while (this.studio.recording$.value && goesOn(this.checking$.value)) {
      this.isDue = false;
      await this.checkStretch(this.studio.recording$.value);
    }
    this.isBusy = false;
  }
}
