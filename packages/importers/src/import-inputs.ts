// Inputs are taken in name order, so the same files give the same recording however they were picked. Geometry
// is read as it is met. Timed inputs wait, barely begun, until all are known and one can be chosen to lead.
import {
  type Emit,
  type ImportOptions,
  InputError,
  type Manifest,
  type SourceReport,
  toFrame,
} from "@dreamscope/core";
import { FORMATS } from "./formats";
import type { Importer, ImportListener, Input } from "./importer";
import { mergeTracks } from "./merge";
import { createOutput, type Output } from "./output";
import { ownClockWarning } from "./own-clock";
import { createFeed, type Feed } from "./reading/feed";
import { baseName, byName, unpack } from "./reading/unpack";
import { openSource, type Reader, type Source, type SourceSettings } from "./source";

export interface ImportJob {
  readonly options: ImportOptions;
  readonly emit: Emit;
  /** Awaited after each piece of input, so a slow writer holds the reading back. */
  readonly drain?: () => Promise<void>;
  readonly onProgress?: (bytesRead: number, bytesTotal: number | null) => void;
  readonly signal?: AbortSignal;
  readonly listener?: ImportListener;
  readonly formats?: readonly Importer[];
}

interface Run extends SourceSettings {
  readonly output: Output;
  readonly feed: Feed;
  pause(): Promise<void>;
}

/** The rest are counted, so that a folder of other things does not bury the warnings that matter. */
const REFUSALS_LISTED = 20;

async function readAll(reader: Reader, { pause }: Run): Promise<Reader> {
  for (let more = true; more; await pause()) more = await reader.step();
  return reader;
}

function reportRefusals(refusals: readonly InputError[], anyOpened: boolean, { warn }: Run): void {
  const [first] = refusals;
  if (!anyOpened) {
    if (first && refusals.length === 1) throw first;
    if (!first) throw new InputError("there is nothing to open: no files were given");
    throw new InputError(`none of the ${refusals.length} files can be opened. The first, ${first.message}`);
  }
  for (const { message } of refusals.slice(0, REFUSALS_LISTED)) warn(`Left out ${message}`);
  if (refusals.length > REFUSALS_LISTED) warn(`Left out ${refusals.length - REFUSALS_LISTED} more files.`);
}

async function survey(
  inputs: readonly Input[],
  run: Run,
): Promise<{ reports: SourceReport[]; timed: Source[] }> {
  const reports: SourceReport[] = [];
  const timed: Source[] = [];
  const refusals: InputError[] = [];
  const refuse = (error: unknown): void => {
    if (!(error instanceof InputError)) throw error;
    refusals.push(error);
  };
  const isLive = (input: Input): number => Number(input.size === null);
  for (const input of inputs.toSorted((a, b) => isLive(a) - isLive(b) || byName(a, b))) {
    const outermost = { name: input.name, live: input.size === null, stream: run.feed.read(input) };
    for await (const member of unpack(outermost, { warn: run.warn, refuse })) {
      try {
        const source = await openSource(member, run);
        if (source.importer.reads !== "document") timed.push(source);
        else
          reports.push((await readAll(source.start(reports.length, run.output.emit), run)).outcome().report);
      } catch (error) {
        refuse(error);
      }
    }
  }
  reportRefusals(refusals, reports.length + timed.length > 0, run);
  return { reports, timed };
}

/** The lead comes first: one with no stated offset, a live one, then by the order of the formats and by name. */
function chooseTracks(
  timed: readonly Source[],
  { options, formats, warn }: Run,
): { source: Source; offset: number }[] {
  const offsets = new Map(Object.entries(options.offsets ?? {}));
  const keyOf = ({ name }: Source): string => (offsets.has(name) ? name : baseName(name));
  const offsetOf = (source: Source): number | undefined => offsets.get(keyOf(source));
  for (const file of offsets.keys()) {
    if (timed.some((source) => keyOf(source) === file)) continue;
    throw new InputError("an offset is stated for it, but no log or capture has that name", { file });
  }
  const [lead, ...others] = timed.toSorted(
    (a, b) =>
      Number(offsetOf(a) !== undefined) - Number(offsetOf(b) !== undefined) ||
      Number(b.live) - Number(a.live) ||
      formats.indexOf(a.importer) - formats.indexOf(b.importer) ||
      byName(a, b),
  );
  if (!lead) return [];
  const followers = others.flatMap((source) => {
    const offset = offsetOf(source);
    if (offset !== undefined) return [{ source, offset: offset - (offsetOf(lead) ?? 0) }];
    warn(ownClockWarning(source.name, baseName(source.name), baseName(lead.name)));
    return [];
  });
  return [{ source: lead, offset: 0 }, ...followers];
}

/** A live input may never end, so objects are placed before it is read if the dumps at hand are enough. */
function placeEarly({ output, options }: Run): string[] | undefined {
  try {
    return output.hasCells() ? output.placeObjects(options.placements ?? []) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function titleOf(sources: readonly SourceReport[]): string {
  const first = baseName(sources[0]?.name ?? "");
  return sources.length > 1 ? `${first} and ${sources.length - 1} more` : first;
}

async function importAll(inputs: readonly Input[], run: Run): Promise<Omit<Manifest, "warnings">> {
  const { output, options } = run;
  const { reports, timed } = await survey(inputs, run);
  const tracks = chooseTracks(timed, run).map(({ source, offset }, index) => ({
    offset,
    start: (emit: Emit) => source.start(reports.length + index, emit),
  }));
  const placedEarly = placeEarly(run);
  const only = tracks.length === 1 ? tracks[0] : undefined;
  const readers = only
    ? [await readAll(only.start(output.emit), run)]
    : await mergeTracks(tracks, output.emit, run.pause);
  const placed = placedEarly ?? output.placeObjects(options.placements ?? []);
  const outcomes = readers.map((reader) => reader.outcome());
  const [lead, ...followers] = outcomes;
  const duration = lead?.summary.durationSeconds ?? null;
  const shifts = followers.map(({ report, summary }, index) => {
    const pace = summary.durationSeconds === null ? ", and its entries come 30 a second" : "";
    return `${baseName(report.name)} starts ${tracks[index + 1]?.offset} s into the recording${pace}.`;
  });
  return {
    title: lead?.summary.title ?? titleOf(lead ? [lead.report] : reports),
    frameRate: lead?.summary.frameRate ?? null,
    frames: Math.max(lead?.summary.frames ?? 0, output.frames()),
    durationSeconds: only || duration === null ? duration : Math.max(duration, output.lastTime() ?? 0),
    sources: [...reports, ...outcomes.map(({ report }) => report)],
    options,
    assumptions: [
      ...new Set([...outcomes.flatMap(({ summary }) => summary.assumptions ?? []), ...shifts, ...placed]),
    ],
  };
}

/** Turns any mix of files and archives into one run of events, and returns what the recording should say of it. */
export async function importInputs(inputs: readonly Input[], job: ImportJob): Promise<Manifest> {
  const { options, signal, formats = FORMATS } = job;
  const warnings: string[] = [];
  const output = createOutput(job.emit);
  const total = inputs.reduce<number | null>(
    (sum, { size }) => (sum === null || size === null ? null : sum + size),
    0,
  );
  let bytesRead = 0;
  const feed = createFeed((bytes) => {
    bytesRead += bytes;
    job.onProgress?.(bytesRead, total);
  }, signal);
  try {
    const manifest = await importAll(inputs, {
      formats,
      options,
      output,
      feed,
      listener: job.listener,
      warn: (message) => warnings.push(message),
      place: (geometry, source) =>
        output.emit({ ...geometry, frame: toFrame(0), provenance: "recorded", source }),
      async pause() {
        await job.drain?.();
        signal?.throwIfAborted();
      },
    });
    return { ...manifest, warnings };
  } finally {
    feed.close();
  }
}
