import { createWorld, type Frame, type World } from "@dreamscope/core";
import { BehaviorSubject, distinctUntilChanged, map, skip } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { Position } from "../../worker/position";
import { patchWorld } from "../../worker/world-patch";
import { ComparisonOutcome, type Lineup } from "./outcome";
import type { SecondRun } from "./second-run";

/** Run B at the moment on screen. */
export interface RunBMoment {
  readonly lineup: Lineup;
  readonly frame: Frame;
  readonly world: World;
}

/** Fetches run B's world together with each moment of run A. */
export class RunBFollower extends FeatureState {
  private readonly comparisonOutcome = this.studio.state(ComparisonOutcome);
  /** Null where B has not begun, has ended or is damaged. */
  readonly runB$ = new BehaviorSubject<RunBMoment | null>(null);
  private readonly mirrors = new WeakMap<SecondRun, World>();
  private stopFollowing: (() => void) | undefined;

  constructor(studio: Studio) {
    super(studio);
    this.own(
      this.comparisonOutcome.outcome$
        .pipe(
          map(({ lineup }) => lineup),
          distinctUntilChanged(),
          skip(1),
        )
        .subscribe((lineup) => this.follow(lineup)),
    );
  }

  private async runBAt(
    lineup: Lineup,
    recording: OpenRecording,
    { frame }: Position,
  ): Promise<RunBMoment | null> {
    const { run, alignment } = lineup;
    const arrived = await this.studio.worker
      .ask(recording, "momentOfB", { handle: run.handle, alignment }, frame)
      .catch(() => null);
    if (!arrived) return null;
    const world = patchWorld(this.mirrors.get(run) ?? createWorld(), arrived.patch);
    this.mirrors.set(run, world);
    return { lineup, frame: arrived.frame, world };
  }

  private follow(lineup: Lineup | undefined): void {
    this.stopFollowing?.();
    if (!lineup) return void this.runB$.next(null);
    this.stopFollowing = this.studio.moments.accompany(async (recording, position) => {
      const runB = await this.runBAt(lineup, recording, position);
      return () => this.comparisonOutcome.outcome$.value.lineup === lineup && this.runB$.next(runB);
    });
  }
}
