// Notes and pins are about what happened, so they are kept under the files that have a timeline and the player who
// is followed. That key outlasts another importer, other options and added dumps. It lists its files, so a recording
// can tell which keys stand for a part of it: a log that has since gained its capture, or the largest input, under
// which release 0.1.0 kept notes.

import { FRAMES_PER_SECOND, formatId, type Manifest } from "@dreamscope/core";
import type { DataRef, InputRef } from "@dreamscope/evidence";

export interface Identity {
  readonly key: string;
  /** Set while an import runs and only the file's name is known. */
  readonly provisional: boolean;
  /** Absent for the player that an import follows unasked. */
  readonly player?: string;
  readonly timed: readonly InputRef[];
  readonly dumps: readonly InputRef[];
  readonly manifest: Manifest;
  /** Other keys for the same frames. */
  readonly formerKeys: readonly string[];
}

const PLAYER = " as ";

const isDump = ({ format }: InputRef): boolean => format === "cell-dump" || format === "object-dump";
const hashesOf = (inputs: readonly InputRef[]): string[] => inputs.map(({ sha256 }) => sha256);

export function identify(
  { inputs = [], options, id, url, name = "" }: DataRef,
  manifest: Manifest,
): Identity {
  const timed = inputs.filter((input) => !isDump(input));
  const dumps = inputs.filter(isDump);
  const chosen = options?.player;
  const player =
    chosen === undefined || chosen === manifest.players?.[0]?.guid ? undefined : formatId(chosen);
  // A scenario has frames and no files, and is not its dumps.
  const files = timed.length === 0 && manifest.frames <= 1 ? hashesOf(dumps).sort() : hashesOf(timed);
  const byFiles = files.length > 0 ? files.join("+") + (player ? PLAYER + player : "") : undefined;
  // An excerpt may have other names in it than its session has.
  const live = manifest.liveSession && !manifest.excerpt ? `live ${manifest.liveSession}` : undefined;
  const key = live ?? byFiles ?? id ?? url?.replace(/\?.*/s, "");
  const formerKeys = id ? [id] : [];
  return { key: key ?? name, provisional: key === undefined, player, timed, dumps, manifest, formerKeys };
}

/** The first file of the log that was joined to the capture. */
const joinedLog = ({ timed, manifest }: Identity): InputRef | undefined =>
  manifest.join && timed.find(({ format }) => format !== timed[0]?.format);

/** The frame at which the file begins, where the manifest tells. */
function startOf(identity: Identity, input: InputRef, byOffsets: boolean): number | undefined {
  const { join, options, frameRate } = identity.manifest;
  const framesIn = (seconds: number): number => Math.max(Math.round(seconds * FRAMES_PER_SECOND), 0);
  if (input === identity.timed[0]) return framesIn(-(join?.offsetSeconds ?? 0));
  if (join && input === joinedLog(identity)) return framesIn(join.offsetSeconds);
  if (!byOffsets) return 0;
  const offset = options.offsets?.[input.name] ?? options.offsets?.[input.name.replace(/.*[\\/]/s, "")];
  return offset !== undefined && frameRate ? Math.round(offset * frameRate) : undefined;
}

/**
 * By how many frames something kept under the key comes later in this recording. `unplaced`: the key's files are
 * part of it, at a frame that is not known. `mayBeOld` says that release 0.1.0 may have written the key.
 */
export function shiftFrom(
  key: string,
  identity: Identity,
  mayBeOld = false,
): number | "unplaced" | "unrelated" {
  if (key === identity.key || identity.formerKeys.includes(key)) return 0;
  const [files = "", player] = key.split(PLAYER);
  const hashes = files.split("+");
  const inputs = [...identity.timed, ...identity.dumps];
  const held = new Set(hashesOf(inputs));
  if (!hashes.every((hash) => held.has(hash))) return "unrelated";
  const first = identity.timed.find(({ sha256 }) => sha256 === hashes[0]);
  if (!first) return 0;
  const log = joinedLog(identity);
  if (player !== identity.player && first !== log) return "unrelated";
  if (log && first !== log && hashes.includes(log.sha256) && first === identity.timed[0]) return 0;
  // The old key stood for all the files together, so its frames already allow for their offsets.
  const isOldKey = mayBeOld && hashes.length === 1 && inputs.every(({ bytes }) => bytes <= first.bytes);
  return startOf(identity, first, !isOldKey) ?? "unplaced";
}
