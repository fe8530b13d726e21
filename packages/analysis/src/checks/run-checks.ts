import { toFrame } from "@dreamscope/core";
import type { WorldGeometry } from "@dreamscope/geometry";
import { clientOf } from "@dreamscope/motion";
import { crossGap, type Recording } from "@dreamscope/recording";
import { type CheckOptions, createCheckRun } from "./check-run";
import type { CheckReport } from "./report";
import { LoadedLandblocks } from "./world/loaded-landblocks";

interface RecordingOptions extends CheckOptions {
  /** Without it, the checks know only the recording's own dumps. */
  readonly worldGeometry?: WorldGeometry;
}

export interface RecordingChecks {
  /** Reads the whole frames that are new, and pauses after each batch with the frame that it has reached. */
  advance(): AsyncIterable<number>;
  /** Final once `advance` has run to the end of a finished recording. */
  report(): CheckReport;
}

function unjudged(report: CheckReport): CheckReport {
  const lacks = "This slice leaves out some entities' events. Open the whole recording.";
  return { ...report, checks: report.checks.map((result) => ({ ...result, lacks })) };
}

/** Holds a recording, which may still be growing, to the checks. */
export async function watchRecording(
  recording: Recording,
  options: RecordingOptions & { readonly isComplete?: () => boolean } = {},
): Promise<RecordingChecks> {
  const geometry = await recording.geometry();
  const landblocks = new LoadedLandblocks(geometry, options.worldGeometry);
  const run = createCheckRun({
    client: clientOf(recording.manifest),
    ...options,
    geometry,
    landblocks,
  });
  const { isComplete = () => true } = options;
  const { excerpt } = recording.manifest;
  let next = excerpt?.from ?? 0;
  let final = excerpt?.partial ? unjudged(run.report()) : undefined;
  if (excerpt && next > 0) run.resume(toFrame(next), await recording.worldAt(toFrame(next), 0));

  /** Damage comes to light as chunks are read, so this is asked anew before each batch. */
  async function skipGapsBefore(frame: number): Promise<void> {
    for (const found of recording.gaps) {
      if (found.to < next || found.from > frame) continue;
      const { gap, world } = await crossGap(recording, found);
      run.skip(gap, world);
      next = gap.to + 1;
    }
  }

  async function* advance(): AsyncIterable<number> {
    const complete = isComplete();
    // The newest frame of a growing recording may yet get more events.
    const last = recording.frames - (complete ? 1 : 2);
    if (final || (next > last && !complete)) return;
    for await (const batch of recording.read({ from: next, to: last })) {
      await skipGapsBefore(batch[0]?.frame ?? next);
      await landblocks.loadFor(batch);
      run.push((batch[0]?.frame ?? next) < next ? batch.filter((event) => event.frame >= next) : batch);
      yield batch.at(-1)?.frame ?? next;
    }
    await skipGapsBefore(last);
    next = Math.max(next, last + 1);
    if (complete)
      final = run.finish(toFrame(Math.max(last, 0)), recording.manifest.durationSeconds ?? undefined);
  }

  return { advance, report: () => final ?? run.report() };
}

export async function runChecks(recording: Recording, options: RecordingOptions = {}): Promise<CheckReport> {
  const checks = await watchRecording(recording, options);
  for await (const _frame of checks.advance());
  return checks.report();
}
