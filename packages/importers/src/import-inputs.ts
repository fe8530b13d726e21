// Geometry is read as it is met. Timed inputs wait, barely begun, until all are known and one can be chosen
// to lead.
import {
  type Emit,
  type ImportOptions,
  InputError,
  type Manifest,
  type SourceReport,
} from "@dreamscope/core";
import { FORMATS } from "./formats";
import type { Importer, ImportListener, Input } from "./importer";
import { createScan } from "./join/alignment";
import { startJoin } from "./join/join";
import { mergeTracks, type Track } from "./merge";
import { createOutput, type Output } from "./output";
import type { Series } from "./parts";
import { type Outcome, type ReaderSettings, readAll, startReader, whyUnusable } from "./reader";
import { createFeed } from "./reading/feed";
import { baseName } from "./reading/unpack";
import type { SourceSettings } from "./source";
import { type Refusal, type Survey, surveyInputs } from "./survey";
import { chooseTracks, type Tracks } from "./tracks";

export interface ImportJob {
  readonly options: ImportOptions;
  readonly emit: Emit;
  /** Awaited after each chunk of input, so a slow writer holds the reading back. */
  readonly drain?: () => Promise<void>;
  readonly onProgress?: (bytesRead: number, bytesTotal: number | null) => void;
  readonly signal?: AbortSignal;
  readonly listener?: ImportListener;
  readonly formats?: readonly Importer[];
}

interface Run extends SourceSettings, ReaderSettings {
  readonly output: Output;
  pause(): Promise<void>;
  /** These will be read once more than was first thought. */
  willReread(inputs: readonly Input[]): void;
}

type LeftOut = NonNullable<Manifest["leftOut"]>;

/** The rest are counted, so that a folder of other things does not bury the warnings that matter. */
const LEFT_OUT_WARNINGS = 20;

function refuseAll(refusals: readonly Refusal[]): never {
  const first = refusals[0]?.error;
  if (!first) throw new InputError("there is nothing to open: no files were given");
  if (refusals.length === 1) throw first;
  throw new InputError(`none of the ${refusals.length} files can be opened. The first, ${first.message}`);
}

function leaveOut({ refusals }: Survey, tracks: Tracks, { warn }: Run): LeftOut {
  const unread = tracks.leftOut.flatMap(({ series, reason }) =>
    series.sources.map(({ name }) => ({ name, reason })),
  );
  const messages = [
    ...refusals.map(({ error }) => error.message),
    ...unread.map(({ name, reason }) => `${name}: ${reason}`),
  ];
  for (const message of messages.slice(0, LEFT_OUT_WARNINGS)) warn(`Left out ${message}`);
  if (messages.length > LEFT_OUT_WARNINGS)
    warn(`Left out ${messages.length - LEFT_OUT_WARNINGS} more files.`);
  const refused = refusals.map(({ name, error: { where, reason } }) => ({
    name,
    reason: where.place ? `${where.place}: ${reason}` : reason,
  }));
  return [...refused, ...unread];
}

/** A client's log says whose rules apply, also to a capture that is opened with it. */
function withClient({ options, warn }: Run, used: readonly Series[]): ImportOptions {
  const log = used.find(({ importer }) => importer.client);
  const client = log?.importer.client;
  if (!log || !client) return options;
  if ((options.client ?? client) !== client)
    warn(
      `${log.name} was written by ${client}, and is held to the rules of ${options.client}, as was asked.`,
    );
  return { ...options, client: options.client ?? client };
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

/** The lead's track comes first. The files are numbered from `firstIndex`, in the order of their reports. */
function startTracks(
  { lead, joined, followers }: Tracks,
  firstIndex: number,
  settings: ReaderSettings,
): Track[] {
  let nextIndex = firstIndex;
  function trackOf({ name, sources }: Series, offset: number, options = settings.options): Track {
    const index = nextIndex;
    nextIndex += sources.length;
    return { name, offset, start: (emit) => startReader(sources, index, emit, { ...settings, options }) };
  }
  if (!lead) return [];
  const player = joined?.alignment.player;
  const first = trackOf(lead, 0, player === undefined ? settings.options : { player, ...settings.options });
  const log = joined && trackOf(joined.log, 0);
  return [
    joined && log ? { ...first, start: (emit) => startJoin(first, log, joined.alignment, emit) } : first,
    ...followers.map(({ series, offset }) => trackOf(series, offset)),
  ];
}

function titleOf(lead: Series | undefined, documents: readonly SourceReport[]): string {
  const first = baseName(lead?.name ?? documents[0]?.name ?? "");
  return !lead && documents.length > 1 ? `${first} and ${documents.length - 1} more` : first;
}

function describeOffsets({ followers }: Tracks, outcomes: readonly Outcome[]): string[] {
  return followers.map(({ series, offset }, index) => {
    const pace =
      outcomes[index]?.summary.durationSeconds === null ? ", and its entries come 30 a second" : "";
    return `${baseName(series.name)} starts ${offset} s into the recording${pace}.`;
  });
}

function countCompanions(report: SourceReport, { companions }: Survey): SourceReport {
  const count = companions.filter(({ of }) => of.name === report.name).length;
  return count === 0
    ? report
    : { ...report, counts: { ...report.counts, "files beside it, not read": count } };
}

async function importAll(inputs: readonly Input[], run: Run): Promise<Omit<Manifest, "warnings">> {
  const { output, pause } = run;
  const documents: SourceReport[] = [];
  const survey = await surveyInputs(inputs, run, async (source) => {
    documents.push(
      ...(await readAll(startReader([source], documents.length, output.emit, run), pause)).reports,
    );
  });
  if (documents.length + survey.timed.length === 0) refuseAll(survey.refusals);
  const chosen = await chooseTracks(
    survey.timed,
    run.options,
    run.formats,
    createScan(run, pause, run.willReread),
  );
  const leftOut = leaveOut(survey, chosen, run);
  const used = [chosen.lead, chosen.joined?.log, ...chosen.followers.map(({ series }) => series)];
  const options = withClient(
    run,
    used.filter((series) => series !== undefined),
  );
  const tracks = startTracks(chosen, documents.length, { ...run, options });
  const placedEarly = placeEarly(run);
  const only = tracks.length === 1 ? tracks[0] : undefined;
  const outcomes = only
    ? [await readAll(only.start(output.emit), pause)]
    : await mergeTracks(tracks, output.emit, run);
  const placed = placedEarly ?? output.placeObjects(options.placements ?? []);
  for (const outcome of outcomes) {
    const reason = whyUnusable(outcome);
    if (reason) leftOut.push(...outcome.reports.map(({ name }) => ({ name, reason })));
  }
  const lead = outcomes[0]?.summary;
  const duration = lead?.durationSeconds ?? null;
  const players = outcomes.map(({ summary }) => summary.players).find((list) => list?.length);
  const assumptions = outcomes.flatMap(({ summary }) => summary.assumptions ?? []);
  return {
    title: lead?.title ?? titleOf(chosen.lead, documents),
    frameRate: lead?.frameRate ?? null,
    frames: Math.max(lead?.frames ?? 0, output.frames()),
    durationSeconds: only || duration === null ? duration : Math.max(duration, output.lastTime() ?? 0),
    ...(lead?.startTime !== undefined && { startTime: lead.startTime }),
    sources: [...documents, ...outcomes.flatMap(({ reports }) => reports)].map((report) =>
      countCompanions(report, survey),
    ),
    options,
    assumptions: [...new Set([...assumptions, ...describeOffsets(chosen, outcomes.slice(1)), ...placed])],
    ...(players && { players }),
    ...(leftOut.length > 0 && { leftOut }),
    ...(lead?.join && { join: lead.join }),
  };
}

function totalSize(inputs: readonly Input[], start: number | null = 0): number | null {
  return inputs.reduce((sum, { size }) => (sum === null || size === null ? null : sum + size), start);
}

/** Turns any mix of files and archives into one run of events, and returns what the recording should say of it. */
export async function importInputs(inputs: readonly Input[], job: ImportJob): Promise<Manifest> {
  const { options, signal, formats = FORMATS } = job;
  const warnings: string[] = [];
  let total = totalSize(inputs);
  let bytesRead = 0;
  const feed = createFeed((bytes) => {
    bytesRead += bytes;
    job.onProgress?.(bytesRead, total);
  }, signal);
  try {
    const manifest = await importAll(inputs, {
      formats,
      options,
      output: createOutput(job.emit),
      feed,
      listener: job.listener,
      warn: (message) => warnings.push(message),
      async pause() {
        await job.drain?.();
        signal?.throwIfAborted();
      },
      willReread(again) {
        total = totalSize(again, total);
      },
    });
    return { ...manifest, warnings };
  } finally {
    feed.close();
  }
}
