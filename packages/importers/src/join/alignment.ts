// Before a log and a capture are joined, each is read once to find packets that both hold. Those anchor the
// log's clock to the capture's along the whole session, so the clocks may drift or be set.
import { type Emit, formatId, type Guid, type ImportOptions, InputError, type Place } from "@dreamscope/core";
import type { Input } from "../importer";
import { NAMELESS_PLAYER } from "../movers";
import type { Series } from "../parts";
import { type Outcome, readAll, startReader, whyUnusable } from "../reader";
import { baseName } from "../reading/unpack";
import type { SourceSettings } from "../source";
import { reopen } from "../survey";
import { isSamePacket, type Position, placeKey, stampsKey } from "./packets";
import { trackClock } from "./track-clock";

export interface Anchor {
  readonly logTime: number;
  /** What to add to the log's time for the capture's. */
  readonly offset: number;
  /** The one packet's place, as each gives it. */
  readonly logged: Place;
  readonly captured: Place;
}

export interface Alignment {
  /** By rising time, and never empty. */
  readonly anchors: readonly Anchor[];
  /** Whose session to follow in the capture, where the log is not its first client's. */
  readonly player: Guid | undefined;
  /** False for a log that tells packets only by their places. */
  readonly hasStamps: boolean;
}

/** Reads a log or capture from its start, for its events alone. */
export type Scan = (series: Series, options: ImportOptions, emit: Emit) => Promise<Outcome>;

/** A longer log is sampled evenly. */
const MOST_SAMPLES = 16_384;
/** A packet that comes again within this was sent again. Later, it is another that looks the same. */
const RESEND_SECONDS = 3;
/** An anchor's offset is the median of those this many to each side, so that one slow packet moves nothing. */
const NEIGHBOURS = 2;

export const canJoin = ({ importer }: Series): boolean =>
  ["openac-log", "probe-log"].includes(importer.format);
export const isCapture = ({ importer }: Series): boolean => importer.reads === "bytes";

export function createScan(
  settings: SourceSettings,
  pause: () => Promise<void>,
  onStart: (inputs: readonly Input[]) => void = () => undefined,
): Scan {
  // The reading that counts gives the warnings.
  const quiet = { ...settings, warn: () => undefined };
  return async (series, options, emit) => {
    onStart([...new Set(series.sources.map(({ input }) => input))]);
    return readAll(startReader(await reopen(series, quiet), 0, emit, { options, warn: quiet.warn }), pause);
  };
}

interface Sighting {
  readonly position: Position;
  readonly time: number;
  isAmbiguous: boolean;
}

interface LogSample {
  readonly packets: Map<string, Sighting>;
  readonly hasStamps: boolean;
  readonly players: readonly Guid[];
}

/** A packet that is told only by its place is the same as any other that does not move the entity. */
function noteRepeat(first: Sighting, time: number, hasStamps: boolean): void {
  if (!hasStamps || time - first.time > RESEND_SECONDS) first.isAmbiguous = true;
}

async function sampleLog(log: Series, options: ImportOptions, scan: Scan): Promise<LogSample> {
  let packets = new Map<string, Sighting>();
  let [seen, stride, hasStamps] = [0, 1, false];
  const players = new Set<Guid>();
  const timeOf = trackClock();
  await scan(log, options, (event) => {
    const time = timeOf(event);
    if (event.type === "player" && event.guid && event.guid !== NAMELESS_PLAYER) players.add(event.guid);
    if (event.type !== "position" || event.cause === "held") return;
    hasStamps = event.stamps !== undefined;
    const key = hasStamps ? stampsKey(event) : placeKey(event);
    const first = packets.get(key);
    if (first) noteRepeat(first, time, hasStamps);
    else if (seen++ % stride === 0) packets.set(key, { position: event, time, isAmbiguous: false });
    if (packets.size < MOST_SAMPLES) return;
    packets = new Map([...packets].filter((_, index) => index % 2 === 0));
    stride *= 2;
  });
  return { packets, hasStamps, players: log.importer.client ? [...players] : [] };
}

function smoothed(anchors: readonly Anchor[]): Anchor[] {
  const width = Math.min(anchors.length, 2 * NEIGHBOURS + 1);
  return anchors.map((anchor, index) => {
    const from = Math.min(Math.max(0, index - NEIGHBOURS), anchors.length - width);
    const offsets = anchors.slice(from, from + width).map(({ offset }) => offset);
    return { ...anchor, offset: offsets.sort((a, b) => a - b)[width >> 1] ?? anchor.offset };
  });
}

async function matchCapture(
  { packets, hasStamps }: LogSample,
  capture: Series,
  options: ImportOptions,
  scan: Scan,
): Promise<{ anchors: Anchor[]; followed: Set<number>; outcome: Outcome }> {
  const followed = new Set<number>();
  const matches = new Map<Sighting, Sighting>();
  const outcome = await scan(capture, options, (event) => {
    if (event.type === "player" && event.guid) followed.add(event.guid);
    if (event.type !== "position" || (!hasStamps && event.cause !== "update")) return;
    const logged = packets.get(hasStamps ? stampsKey(event) : placeKey(event));
    if (!logged || !isSamePacket(logged.position, event)) return;
    const [first, time] = [matches.get(logged), event.time ?? 0];
    if (first) noteRepeat(first, time, hasStamps);
    else matches.set(logged, { position: event, time, isAmbiguous: false });
  });
  const anchors = [...matches]
    .filter((pair) => pair.every(({ isAmbiguous }) => !isAmbiguous))
    .map(([logged, captured]) => ({
      logTime: logged.time,
      offset: captured.time - logged.time,
      logged: logged.position.place,
      captured: captured.position.place,
    }));
  return { anchors: smoothed(anchors.sort((a, b) => a.logTime - b.logTime)), followed, outcome };
}

interface Search {
  readonly pair?: { readonly log: Series; readonly capture: Series; readonly alignment: Alignment };
  /** Why a log joins no capture. */
  readonly causes: Map<Series, string>;
  /** Captures that turned out to hold nothing, and why. */
  readonly unusable: Map<Series, string>;
}

/** Returns why not, if the two are not of one client's session. */
async function align(
  sample: LogSample,
  capture: Series,
  options: ImportOptions,
  scan: Scan,
  unusable: Search["unusable"],
): Promise<Alignment | string> {
  const name = baseName(capture.name);
  const first = await matchCapture(sample, capture, options, scan);
  const reason = whyUnusable(first.outcome);
  if (reason) unusable.set(capture, reason);
  const { players, hasStamps } = sample;
  const isShared = ({ followed }: typeof first): boolean => players.some((guid) => followed.has(guid));
  const others = options.player === undefined && !isShared(first) ? first.outcome.summary.players : undefined;
  const player = players.find((guid) => others?.some((other) => other.guid === guid));
  const match = player ? await matchCapture(sample, capture, { ...options, player }, scan) : first;
  if (match.anchors.length === 0) return `It has no packet in common with ${name}.`;
  // Two clients that stand together get the same packets.
  const [[ours], [theirs]] = [players, match.followed];
  if (ours && theirs && !isShared(match))
    return `It is the log of ${formatId(ours)}, and ${name} follows ${formatId(theirs)}.`;
  return { anchors: match.anchors, player, hasStamps };
}

/** The first log and capture that are of one session. */
export async function findAlignment(
  logs: readonly Series[],
  captures: readonly Series[],
  options: ImportOptions,
  scan: Scan,
): Promise<Search> {
  const search: Search = { causes: new Map(), unusable: new Map() };
  for (const log of captures.length > 0 ? logs : []) {
    const sample = await sampleLog(log, options, scan);
    if (sample.packets.size === 0)
      search.causes.set(log, "It logs no position, so it has no packet in common with a capture.");
    for (const capture of sample.packets.size > 0 ? captures : []) {
      const alignment = await align(sample, capture, options, scan, search.unusable).catch(
        (error: unknown) => {
          if (!(error instanceof InputError) || captures.length === 1) throw error;
          search.unusable.set(capture, error.reason);
          return `It has no packet in common with ${baseName(capture.name)}.`;
        },
      );
      if (typeof alignment !== "string") return { ...search, pair: { log, capture, alignment } };
      if (!search.causes.has(log)) search.causes.set(log, alignment);
    }
  }
  return search;
}
