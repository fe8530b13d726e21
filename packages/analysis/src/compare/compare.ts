import type { FrameRange } from "@dreamscope/core";
import type { Divergence } from "./difference";
import { stepsApart } from "./divergences";
import { geometryDifference } from "./geometry-difference";
import type { Alignment, Match, Pairing, Side } from "./pairing";
import { type DeltaDifference, firstDifferingDelta } from "./trace";

export interface CompareResult {
  /** Whether they agree in every frame that both cover. */
  readonly equal: boolean;
  /** The outcome in a sentence. */
  readonly verdict: string;
  readonly nothingInCommon: boolean;
  readonly alignment: Alignment;
  readonly matches: readonly Match[];
  readonly tolerance: number;
  /** The frames of A that were compared. */
  readonly overlap: FrameRange | null;
  readonly entities: Pairing["entities"];
  /** In frame order, from the first. */
  readonly divergences: readonly Divergence[];
  readonly firstDelta: DeltaDifference | null;
  /** What was left uncompared. */
  readonly notes: readonly string[];
}

export interface Search {
  /** How many divergences to find. */
  readonly limit?: number;
  /** Called for each frame that is compared. The search waits for it, and ends with what it throws. */
  readonly onFrame?: (frame: number) => void | Promise<void>;
}

/** The frames after `after` at which a value that agreed begins to differ. */
export async function divergencesAfter(
  pairing: Pairing,
  after: number,
  search: Search = {},
): Promise<Divergence[]> {
  const found: Divergence[] = [];
  for await (const { frame, divergence } of stepsApart(pairing, after)) {
    if (divergence && found.push(divergence) >= (search.limit ?? 1)) break;
    await search.onFrame?.(frame);
  }
  return found;
}

function notesOn({ recording, overlap }: Side, name: string): string[] {
  const first = recording.manifest.excerpt?.from ?? 0;
  const frames = (from: number, to: number) => (from === to ? `Frame ${from}` : `Frames ${from} to ${to}`);
  return [
    overlap.from > first &&
      `${frames(first, overlap.from - 1)} of ${name}: not compared, as the other run had not begun.`,
    overlap.to < recording.frames - 1 &&
      `${frames(overlap.to + 1, recording.frames - 1)} of ${name}: not compared, as the other run had ended.`,
    ...recording.gaps.map(({ from, to }) => `${frames(from, to)} of ${name}: damaged, and not compared.`),
  ].filter((note) => note !== false);
}

function verdictOn({ apart, tolerance, a: { overlap } }: Pairing, first: Divergence | undefined): string {
  if (apart) return apart;
  if (first)
    return `The runs first differ at frame ${first.frame}${first.frameB === first.frame ? "" : ` (frame ${first.frameB} of B)`}.`;
  return `The runs are equal within ${tolerance} m${overlap.to > overlap.from ? `, over frames ${overlap.from} to ${overlap.to}` : ""}.`;
}

export async function comparePaired(pairing: Pairing, search: Search = {}): Promise<CompareResult> {
  const { a, b, apart, alignment, tolerance, entities } = pairing;
  const inGeometry = apart ? undefined : await geometryDifference(pairing);
  const inState = await divergencesAfter(pairing, -1, search);
  const firstDelta = await firstDifferingDelta(pairing);
  const deltaAddsNothing = inState.some(({ frame }) => frame === firstDelta?.frame);
  const divergences = [inGeometry ?? [], inState, deltaAddsNothing ? [] : (firstDelta ?? [])]
    .flat()
    .sort((one, other) => one.frame - other.frame)
    .slice(0, search.limit ?? 1);
  return {
    equal: !apart && divergences.length === 0,
    verdict: verdictOn(pairing, divergences[0]),
    nothingInCommon: apart !== null,
    alignment,
    matches: pairing.matching.matches,
    tolerance,
    overlap: a.overlap.from <= a.overlap.to ? a.overlap : null,
    entities,
    divergences,
    firstDelta,
    notes: apart ? [] : [...notesOn(a, "A"), ...notesOn(b, "B")],
  };
}
