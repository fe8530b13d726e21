// The page asks for the checks a stretch at a time, so it can show what has been found so far, pause, and
// continue when the recording has grown. Between two stretches the pass stays where it was.

import {
  CHECKS,
  type Check,
  type CheckReport,
  parseRegister,
  type RecordingChecks,
  watchRecording,
} from "@dreamscope/analysis";
import type { WorldGeometry } from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";
import type { Run } from "../../worker/runs";
import { waitWhileScrubbing } from "../../worker/scheduling";
import { ownGeometry } from "../world/service";

export interface RegisterFile {
  readonly name: string;
  readonly text: string;
}

interface CheckSettings {
  readonly register: RegisterFile | null;
  /** How many cells and objects the recording has. */
  readonly solids: number;
  /** Whether it is known to be live, or still importing. */
  readonly growing: boolean;
}

export interface CheckProgress {
  readonly report: CheckReport;
  /** The share of the frames that has been checked. */
  readonly share: number;
  /** `following`: all that there is has been checked, and more is expected. */
  readonly stage: "running" | "following" | "done";
}

interface Pass {
  /** The pass starts again when the register or the geometry changes. */
  readonly settingsKey: string;
  readonly worldGeometry: WorldGeometry;
  /** An import that ends is opened anew, and the pass reads on in the one that it began with. */
  readonly recording: Recording;
  readonly checks: RecordingChecks;
  readonly expects: { more: boolean };
  batches?: AsyncIterator<number>;
  /** How many events there were when `batches` began. */
  events?: number;
  frame: number;
}

/** Long enough that sending the report costs little beside it. */
const STRETCH_MS = 300;

const passes = new WeakMap<Run["source"], Pass>();

const furtherChecks = new WeakMap<Run["source"], readonly Check[]>();

/** Runs these beside the built-in checks. The next stretch begins the pass again. */
export function setFurtherChecks({ source }: Run, checks: readonly Check[]): void {
  furtherChecks.set(source, checks);
  passes.delete(source);
}

async function passOver(run: Run, { register, solids, growing }: CheckSettings): Promise<Pass> {
  const { recording, source } = run;
  const settingsKey = JSON.stringify([register, solids]);
  const worldGeometry = await ownGeometry(run);
  const last = passes.get(source);
  if (last && last.recording !== recording) await last.recording.refresh();
  // An unfinished file is taken for a crashed run and judged to its end, until it turns out to grow.
  const outgrown = last !== undefined && !last.expects.more && last.events !== last.recording.eventCount;
  if (last?.settingsKey === settingsKey && last.worldGeometry === worldGeometry && !outgrown) return last;
  await last?.batches?.return?.();
  const expects = { more: !recording.finished && (growing || outgrown || last?.expects.more === true) };
  const checks = await watchRecording(recording, {
    checks: [...CHECKS, ...(furtherChecks.get(source) ?? [])],
    worldGeometry,
    register: register ? parseRegister(register.text, register.name) : undefined,
    isComplete: () => recording.finished || !expects.more,
  });
  const pass = { settingsKey, worldGeometry, recording, checks, expects, frame: 0 };
  passes.set(source, pass);
  return pass;
}

/** Runs the checks for a few hundred milliseconds more. One call at a time. */
export async function continueChecks(run: Run, settings: CheckSettings): Promise<CheckProgress> {
  const pass = await passOver(run, settings);
  const { recording, checks, expects } = pass;
  const progress = (stage: CheckProgress["stage"]): CheckProgress => ({
    report: checks.report(),
    share: stage === "running" ? pass.frame / Math.max(recording.frames, 1) : 1,
    stage,
  });
  if (!pass.batches) {
    pass.events = recording.eventCount;
    expects.more &&= !recording.finished;
    pass.batches = checks.advance()[Symbol.asyncIterator]();
  }
  for (const until = performance.now() + STRETCH_MS; performance.now() < until; await waitWhileScrubbing()) {
    run.signal.throwIfAborted();
    const step = await pass.batches.next().catch((error: unknown) => {
      passes.delete(run.source);
      throw error;
    });
    if (step.done) {
      pass.batches = undefined;
      const isBehind = pass.events !== recording.eventCount || (expects.more && recording.finished);
      return progress(isBehind ? "running" : expects.more ? "following" : "done");
    }
    pass.frame = step.value;
  }
  return progress("running");
}

/** Throws what is wrong with the file, if anything is. */
function validateRegister(_run: Run, { name, text }: RegisterFile): void {
  parseRegister(text, name);
}

export const services = { continueChecks, validateRegister };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
