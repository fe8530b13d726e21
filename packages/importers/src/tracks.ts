// Decides which of the logs and captures make the recording: the lead, whose frames it takes, a client's log
// that joins the lead by itself, and those with a stated offset. The rest are left out.
import { type ImportOptions, InputError } from "@dreamscope/core";
import type { Importer } from "./importer";
import { type Alignment, canJoin, findAlignment, isCapture, type Scan } from "./join/alignment";
import { ownClockReason } from "./own-clock";
import type { Series } from "./parts";
import { baseName, byName } from "./reading/unpack";

export interface Tracks {
  readonly lead?: Series;
  readonly joined?: { readonly log: Series; readonly alignment: Alignment };
  /** With the seconds by which each starts after the lead. */
  readonly followers: readonly { readonly series: Series; readonly offset: number }[];
  readonly leftOut: readonly { readonly series: Series; readonly reason: string }[];
}

function statedOffsets(timed: readonly Series[], { offsets = {} }: ImportOptions): Map<Series, number> {
  const stated = new Map<Series, number>();
  const isNamed = (name: string, file: string): boolean =>
    (Object.hasOwn(offsets, name) ? name : baseName(name)) === file;
  for (const [file, seconds] of Object.entries(offsets)) {
    const named = timed.filter(({ sources }) => sources.some(({ name }) => isNamed(name, file)));
    if (named.length === 0)
      throw new InputError("an offset is stated for it, but no log or capture has that name", { file });
    for (const series of named) stated.set(series, seconds);
  }
  return stated;
}

export async function chooseTracks(
  timed: readonly Series[],
  options: ImportOptions,
  formats: readonly Importer[],
  scan: Scan,
): Promise<Tracks> {
  const offsets = statedOffsets(timed, options);
  const ranked = timed.toSorted(
    (a, b) =>
      Number(offsets.has(a)) - Number(offsets.has(b)) ||
      Number(b.live) - Number(a.live) ||
      formats.indexOf(a.importer) - formats.indexOf(b.importer) ||
      byName(a, b),
  );
  const unplaced = ranked[0]?.live ? [] : ranked.filter((series) => !offsets.has(series) && !series.live);
  const { pair, causes, unusable } = await findAlignment(
    unplaced.filter(canJoin),
    unplaced.filter(isCapture),
    options,
    scan,
  );
  const lead = pair?.capture ?? ranked.find((series) => !unusable.has(series)) ?? ranked[0];
  const followers: Tracks["followers"][number][] = [];
  const leftOut: Tracks["leftOut"][number][] = [];
  for (const series of ranked) {
    if (!lead || series === lead || series === pair?.log) continue;
    const offset = offsets.get(series);
    if (offset !== undefined) followers.push({ series, offset: offset - (offsets.get(lead) ?? 0) });
    else
      leftOut.push({
        series,
        reason: unusable.get(series) ?? ownClockReason(baseName(lead.name), causes.get(series)),
      });
  }
  return { lead, joined: pair, followers, leftOut };
}
