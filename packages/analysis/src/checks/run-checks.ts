import { toFrame } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import { type CheckOptions, createCheckRun } from "./check-run";
import type { CheckReport } from "./report";

export interface RecordingChecks {
  /** Reads the whole frames that are new, and pauses after each batch with the frame that it has reached. */
  advance(): AsyncIterable<number>;
  /** Final once `advance` has run to the end of a finished recording. */
  report(): CheckReport;
}

/** Holds a recording, which may still be growing, to the checks. */
export async function watchRecording(
  recording: Recording,
  options: CheckOptions & { readonly isComplete?: () => boolean } = {},
): Promise<RecordingChecks> {
  const run = createCheckRun({ ...options, geometry: await recording.geometry() });
  const { isComplete = () => true } = options;
  let next = 0;
  let final: CheckReport | undefined;

  async function* readThrough(to: number): AsyncIterable<number> {
    if (next > to) return;
    for await (const batch of recording.read({ from: next, to })) {
      run.push(batch);
      yield batch.at(-1)?.frame ?? next;
    }
    next = to + 1;
  }

  async function* advance(): AsyncIterable<number> {
    if (final) return;
    const complete = isComplete();
    // The newest frame of a growing recording may yet get more events.
    const last = recording.frames - (complete ? 1 : 2);
    const gapAhead = () => recording.gaps.find((gap) => gap.to >= next && gap.from <= last);
    for (let gap = gapAhead(); gap; gap = gapAhead()) {
      yield* readThrough(gap.from - 1);
      run.skip(gap, await recording.worldAt(toFrame(gap.to)));
      next = gap.to + 1;
    }
    yield* readThrough(last);
    if (complete)
      final = run.finish(toFrame(Math.max(last, 0)), recording.manifest.durationSeconds ?? undefined);
  }

  return { advance, report: () => final ?? run.report() };
}

export async function runChecks(recording: Recording, options: CheckOptions = {}): Promise<CheckReport> {
  const checks = await watchRecording(recording, options);
  for await (const _frame of checks.advance());
  return checks.report();
}
