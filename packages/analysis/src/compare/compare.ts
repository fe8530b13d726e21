import { createWorld, type FrameRange } from "@dreamscope/core";
import { unlessGap } from "@dreamscope/recording";
import type { Filter } from "../filter/filter";
import type { Divergence } from "./difference";
import { compareFrames } from "./divergences";
import { isCompared } from "./event-fields";
import { geometryDifference } from "./geometry-difference";
import type { Alignment, Match, Pairing, Side } from "./pairing";
import { type DivergenceCounts, Tally } from "./tally";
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
  readonly firstDivergence: Divergence | null;
  /** Those that match the search, in frame order, up to its limit. */
  readonly divergences: readonly Divergence[];
  readonly firstDelta: DeltaDifference | null;
  /** Null unless the search asked for them. */
  readonly counts: DivergenceCounts | null;
  /** The frames that were not compared. */
  readonly notes: readonly string[];
  /** The types of event that were not compared, in a sentence for each run. */
  readonly oneSided: readonly string[];
}

export interface Search {
  /** How many divergences to list. */
  readonly limit?: number;
  /** Lists only the divergences that match. The verdict and the counts are still about all. */
  readonly where?: Filter;
  /** Reads both runs to their ends, and counts every divergence. */
  readonly count?: boolean;
  /** Called for each frame that is compared. The search waits for it, and ends with what it throws. */
  readonly onFrame?: (frame: number) => void | Promise<void>;
}

async function searchFrames(pairing: Pairing, search: Search): Promise<Tally> {
  const tally = new Tally(search.limit ?? 1, search.where);
  for await (const { frame, found, worlds } of compareFrames(pairing)) {
    for (const each of found) tally.add(frame, each, worlds);
    if (tally.isFull && !search.count) break;
    await search.onFrame?.(frame);
  }
  return tally;
}

/** The types of event that were not compared, as only this run records them. */
function onlyIn(own: Side, other: Side, name: string): string[] {
  const types = own.types.filter((type) => isCompared(type) && !other.records(type));
  return types.length > 0
    ? [`Only ${name} records these events, so they were not compared: ${types.join(", ")}.`]
    : [];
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
  const tally = await searchFrames(pairing, search);
  const firstDelta = await firstDifferingDelta(pairing);
  const add = async (divergence: Divergence): Promise<void> => {
    const { frame, guid, path } = divergence;
    // Only a filter reads the world.
    const world = search.where ? await a.recording.worldAt(frame).catch(unlessGap) : undefined;
    tally.insert({ guid, path, describe: () => divergence }, world ?? createWorld());
  };
  if (firstDelta && !tally.hasFrame(firstDelta.frame)) await add(firstDelta);
  if (inGeometry) await add(inGeometry);
  return {
    equal: !apart && !tally.first,
    verdict: verdictOn(pairing, tally.first),
    nothingInCommon: apart !== null,
    alignment,
    matches: pairing.matching.matches,
    tolerance,
    overlap: a.overlap.from <= a.overlap.to ? a.overlap : null,
    entities,
    firstDivergence: tally.first ?? null,
    divergences: tally.listed,
    firstDelta,
    counts: search.count ? tally.counts() : null,
    oneSided: apart ? [] : [...onlyIn(a, b, "A"), ...onlyIn(b, a, "B")],
    notes: apart ? [] : [...notesOn(a, "A"), ...notesOn(b, "B")],
  };
}
