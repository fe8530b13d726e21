import {
  type Alignment,
  type Arrivals,
  arrivalsOf,
  type CompareOptions,
  type CompareResult,
  comparePaired,
  frameAcross,
  type Pairing,
  pairRuns,
  requireFilter,
  reversed,
  type Search,
  type SideBySide,
  sideBySide,
} from "@dreamscope/analysis";
import type { Frame, FrameRange, Guid, MeasureName } from "@dreamscope/core";
import type { LogKey } from "../../worker/log-numbers";
import type { Position } from "../../worker/position";
import { type Run, runAt } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import { moment } from "../../worker/services/moment";
import type { WorldPatch } from "../../worker/world-patch";
import { logSeries } from "../plots/service";
import { type Curve, series, withPauses } from "../timeline/service";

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

interface CurrentPairing {
  readonly serial: number;
  readonly stop: AbortController;
  readonly made: Promise<Pairing>;
  /** Counts the searches for a list, of which only the newest goes on. */
  searches: number;
}

const pairings = new WeakMap<Run["source"], CurrentPairing>();

const superseded = (): DOMException => new DOMException("The comparison has changed.", "AbortError");

function currentPairing(a: Run, { serial, handle, options }: Pair): CurrentPairing {
  const last = pairings.get(a.source);
  if (last?.serial === serial) return last;
  if (last && last.serial > serial) throw superseded();
  last?.stop.abort();
  const b = runAt(handle);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, a.signal, b.signal]);
  const pause = (): Promise<void> => yieldToEventLoop().then(() => signal.throwIfAborted());
  const made = pairRuns(withPauses(a.recording, pause), withPauses(b.recording, pause), {
    ...options,
    fallBack: true,
  });
  const current = { serial, stop, made, searches: 0 };
  pairings.set(a.source, current);
  b.signal.addEventListener("abort", () => pairings.get(a.source) === current && pairings.delete(a.source));
  return current;
}

export type LinedUp = Pick<CompareResult, "alignment" | "matches" | "tolerance" | "nothingInCommon"> &
  Pick<Pairing, "refused">;

async function lineUp(run: Run, pair: Pair): Promise<LinedUp> {
  const { alignment, matching, tolerance, apart, refused } = await currentPairing(run, pair).made;
  return { alignment, matches: matching.matches, tolerance, nothingInCommon: apart !== null, refused };
}

export interface DivergenceSearch extends Pick<Search, "limit" | "count"> {
  /** The text of a filter. */
  readonly where?: string;
}

async function compareRuns(
  run: Run,
  pair: Pair,
  { where, ...search }: DivergenceSearch,
  onProgress: (share: number) => void,
): Promise<CompareResult> {
  const { frames } = run.recording;
  const current = currentPairing(run, pair);
  const own = ++current.searches;
  let percent = 0;
  function onFrame(frame: number): Promise<void> {
    if (current.searches !== own) throw superseded();
    const reached = Math.floor((100 * frame) / frames);
    if (reached > percent) onProgress(reached / 100);
    percent = reached;
    return yieldToEventLoop();
  }
  const filter = where ? requireFilter(where, undefined, frames) : undefined;
  return comparePaired(await current.made, { ...search, where: filter, onFrame });
}

export interface TimedMoves extends Arrivals {
  /** For each move, the frame of A at which it was sent. */
  readonly sentInA: readonly number[];
}

async function arrivals(run: Run, pair: Pair): Promise<TimedMoves[]> {
  const pairing = await currentPairing(run, pair).made;
  const { a, b, alignment } = pairing;
  const inA = (sender: Arrivals["sender"], frame: Frame): Frame | Promise<Frame> =>
    sender === "A" ? frame : frameAcross(b.recording, a.recording, reversed(alignment), frame);
  return Promise.all(
    (await arrivalsOf(pairing)).map(async (each) => ({
      ...each,
      sentInA: await Promise.all(each.moves.map(({ sentFrame }) => inA(each.sender, sentFrame))),
    })),
  );
}

async function sideBySideAt(run: Run, pair: Pair, at: Parameters<typeof sideBySide>[1]): Promise<SideBySide> {
  return sideBySide(await currentPairing(run, pair).made, at);
}

/** B's world at a frame of A, or at the position that a divergence gives. Null where B has not begun or has ended. */
async function momentOfB(
  run: Run,
  { handle, alignment }: Aligned,
  frameOfA: Frame,
  exact?: Position,
): Promise<{ frame: Frame; patch: WorldPatch } | null> {
  const b = runAt(handle);
  const frame = exact?.frame ?? (await frameAcross(run.recording, b.recording, alignment, frameOfA));
  if (frame < (b.recording.manifest.excerpt?.from ?? 0) || frame >= b.recording.frames) return null;
  return { frame, patch: (await moment(b, exact ?? { frame })).patch };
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

export const services = { lineUp, compareRuns, arrivals, sideBySideAt, momentOfB, curveOfB };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
