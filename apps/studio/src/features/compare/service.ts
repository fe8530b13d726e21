import {
  type Alignment,
  type CompareOptions,
  type CompareResult,
  comparePaired,
  type Divergence,
  divergencesAfter,
  frameAcross,
  type Pairing,
  pairRuns,
  reversed,
  type SideBySide,
  sideBySide,
} from "@dreamscope/analysis";
import type { Frame, FrameRange, Guid, MeasureName } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { LogKey } from "../../worker/log-numbers";
import { type Run, runAt } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import { moment } from "../../worker/services/moment";
import type { WorldPatch } from "../../worker/world-patch";
import { logSeries } from "../plots/service";
import { type Curve, series } from "../timeline/service";

/** Run B, and how to line it up. A higher `serial` stops the work on a lower one. */
export interface Pair {
  readonly serial: number;
  readonly handle: number;
  readonly options: CompareOptions;
}

/** Run B, once it is lined up. */
interface Aligned {
  readonly handle: number;
  readonly alignment: Alignment;
}

const pairings = new WeakMap<
  Run["source"],
  { serial: number; stop: AbortController; made: Promise<Pairing> }
>();

/** The same recording, whose long reads let seeks in, and end with the signal. */
function yielding(recording: Recording, signal: AbortSignal): Recording {
  const read: Recording["read"] = async function* (range, types) {
    for await (const batch of recording.read(range, types)) {
      await yieldToEventLoop();
      signal.throwIfAborted();
      yield batch;
    }
  };
  return Object.create(recording, { read: { value: read } });
}

function pairingOf(a: Run, { serial, handle, options }: Pair): Promise<Pairing> {
  const last = pairings.get(a.source);
  if (last?.serial === serial) return last.made;
  if (last && last.serial > serial) throw new DOMException("The comparison has changed.", "AbortError");
  last?.stop.abort();
  const b = runAt(handle);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, a.signal, b.signal]);
  const made = pairRuns(yielding(a.recording, signal), yielding(b.recording, signal), options);
  pairings.set(a.source, { serial, stop, made });
  b.signal.addEventListener(
    "abort",
    () => pairings.get(a.source)?.made === made && pairings.delete(a.source),
  );
  return made;
}

export type LinedUp = Pick<CompareResult, "alignment" | "matches" | "tolerance" | "nothingInCommon">;

async function lineUp(run: Run, pair: Pair): Promise<LinedUp> {
  const { alignment, matching, tolerance, apart } = await pairingOf(run, pair);
  return { alignment, matches: matching.matches, tolerance, nothingInCommon: apart !== null };
}

async function compareRuns(
  run: Run,
  pair: Pair,
  limit: number,
  onProgress: (share: number) => void,
): Promise<CompareResult> {
  let percent = 0;
  function onFrame(frame: number): Promise<void> {
    const reached = Math.floor((100 * frame) / run.recording.frames);
    if (reached > percent) onProgress(reached / 100);
    percent = reached;
    return yieldToEventLoop();
  }
  return comparePaired(await pairingOf(run, pair), { limit, onFrame });
}

async function nextDivergence(run: Run, pair: Pair, after: Frame): Promise<Divergence | undefined> {
  return (await divergencesAfter(await pairingOf(run, pair), after, { onFrame: yieldToEventLoop }))[0];
}

async function sideBySideAt(run: Run, pair: Pair, frame: Frame, guid?: Guid): Promise<SideBySide> {
  return sideBySide(await pairingOf(run, pair), { frame, guid });
}

/** B's world at a frame of A; null where B has not begun or has ended. */
async function momentOfB(
  run: Run,
  { handle, alignment }: Aligned,
  frameOfA: Frame,
): Promise<{ frame: Frame; patch: WorldPatch } | null> {
  const b = runAt(handle);
  const frame = await frameAcross(run.recording, b.recording, alignment, frameOfA);
  if (frame < (b.recording.manifest.excerpt?.from ?? 0) || frame >= b.recording.frames) return null;
  return { frame, patch: (await moment(b, { frame })).patch };
}

/** A plot's number in B over a range of A, in A's frames. It ends where B does. */
async function curveOfB(
  { recording: a }: Run,
  { handle, alignment }: Aligned,
  {
    guid,
    measure,
    range,
    buckets,
  }: { guid?: Guid; measure: MeasureName | LogKey; range: FrameRange; buckets: number },
): Promise<Curve | null> {
  const run = runAt(handle);
  const b = run.recording;
  const from = Math.max(await frameAcross(a, b, alignment, range.from), 0);
  const to = Math.min(await frameAcross(a, b, alignment, range.to), b.frames - 1);
  if (from > to) return null;
  const curve =
    typeof measure === "object"
      ? await logSeries(run, { ...measure, guid }, { from, to }, buckets, false)
      : guid && (await series(run, guid, measure, { from, to }, buckets));
  if (!curve || curve.unread) return null;
  const inA = (frame: number): Promise<number> => frameAcross(b, a, reversed(alignment), frame);
  const allInA = async (frames: Float64Array): Promise<Float64Array> =>
    Float64Array.from(await Promise.all(Array.from(frames, inA)));
  return {
    ...curve,
    frames: await allInA(curve.frames),
    lastFrames: curve.lastFrames && (await allInA(curve.lastFrames)),
    end: Math.min(await inA(to), range.to),
  };
}

export const services = { lineUp, compareRuns, nextDivergence, sideBySideAt, momentOfB, curveOfB };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
