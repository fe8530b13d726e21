import { type Draft, isGeometry, type Provenance, toFrame, type WorldEvent } from "@dreamscope/core";
import type { Check } from "../checks/check";
import { type CheckOptions, createCheckRun } from "../checks/check-run";
import type { CheckReport, CheckResult, Finding } from "../checks/report";

/** Puts drafts in a frame, timed at 30 frames a second. */
export function at(frame: number, ...drafts: (Draft & { provenance?: Provenance })[]): WorldEvent[] {
  return drafts.map((draft) => ({
    provenance: "recorded",
    frame: toFrame(frame),
    time: frame / 30,
    ...draft,
  }));
}

/** Runs every check, or the given ones, over events that may include geometry. */
export function checkEvents(events: Iterable<WorldEvent>, options: CheckOptions = {}): CheckReport {
  const all = [...events];
  const run = createCheckRun({ ...options, geometry: all.filter(isGeometry) });
  run.push(all.filter((event) => !isGeometry(event)));
  const report = run.finish();
  const broken = report.checks.find((result) => result.error);
  if (broken) throw new Error(`${broken.id}: ${broken.error}`);
  return report;
}

export function runCheck(
  check: Check,
  events: Iterable<WorldEvent>,
): CheckResult & { findings: readonly Finding[] } {
  const { checks, findings } = checkEvents(events, { checks: [check] });
  return { ...(checks[0] as CheckResult), findings };
}
