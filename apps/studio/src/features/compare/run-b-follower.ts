import { createWorld, type Frame, type World } from "@dreamscope/core";
import { BehaviorSubject, combineLatest, distinctUntilChanged, map, skip } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { Position } from "../../worker/position";
import { patchWorld } from "../../worker/world-patch";
import { divergenceAt, positionOfB } from "./go-to-divergence";
import { ComparisonOutcome, type Lineup } from "./outcome";
import type { RunB } from "./request";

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
  private readonly mirrors = new WeakMap<RunB, World>();
  private stopFollowing: (() => void) | undefined;

  constructor(studio: Studio) {
    super(studio);
    const { outcome$, chosen$ } = this.comparisonOutcome;
    // The list and the choice say which event of B's frame goes with A's.
    this.own(
      combineLatest([outcome$, chosen$])
        .pipe(
          map(([{ lineup, list }, chosen]) => ({ lineup, list, chosen })),
          distinctUntilChanged((a, b) => a.lineup === b.lineup && a.list === b.list && a.chosen === b.chosen),
          skip(1),
        )
        .subscribe(({ lineup }) => this.follow(lineup)),
    );
  }

  private async runBAt(
    lineup: Lineup,
    recording: OpenRecording,
    position: Position,
  ): Promise<RunBMoment | null> {
    const { run, alignment } = lineup;
    const arrived = await this.studio.worker
      .ask(
        recording,
        "momentOfB",
        { handle: run.handle, alignment },
        position.frame,
        positionOfB(divergenceAt(this.studio, position)),
      )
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
