import { type FrameRange, type Manifest, rangesOverlap, type WorldEvent } from "@dreamscope/core";
import {
  fitToRange,
  keyframeBefore,
  type Link,
  playerRenamer,
  type Rename,
  renameIn,
  requireRange,
} from "@dreamscope/evidence";
import type { ByteSink, Recording } from "@dreamscope/recording";
import { withoutFileNames } from "../file-names";
import { recordEvents } from "../record";
import { isUnknownLine, unknownLinesOf } from "../shareable";
import { recountEvents } from "./recount";
import { renameInManifest, withFileAliasesIn } from "./without-names";

export interface RangeSettings {
  readonly replaceNames?: boolean;
  /** Log lines that no importer understood, and a capture's comments. */
  readonly unknownLines?: boolean;
  readonly hideFileNames?: boolean;
}

/** Whether sharing the range with these settings leaves nothing out, so that the recording itself can go. */
export async function isWholeRecording(
  recording: Recording,
  { from, to }: FrameRange,
  { replaceNames, unknownLines, hideFileNames }: RangeSettings,
): Promise<boolean> {
  if (
    replaceNames ||
    hideFileNames ||
    from > (recording.manifest.excerpt?.from ?? 0) ||
    to < recording.frames - 1
  )
    return false;
  if (unknownLines) return true;
  for await (const _line of unknownLinesOf(recording)) return false;
  return true;
}

/** The link as it applies to what `saveRange` writes. */
export function linkToRange(
  link: Link,
  recording: Recording,
  { unknownLines, hideFileNames }: RangeSettings,
  range?: FrameRange | null,
): Promise<Link> {
  const fitted = range ? fitToRange(link, requireRange(recording, range)).link : link;
  const shared = hideFileNames ? withFileAliasesIn(fitted) : fitted;
  return recountEvents(shared, recording, (event) => unknownLines || !isUnknownLine(event), "part");
}

/** The directory has only the last name of each GUID, and a GUID may have been another player's before. */
async function renamerFor(
  recording: Recording,
  keyframe: readonly WorldEvent[],
  range: FrameRange,
): Promise<Rename> {
  const named = [...keyframe];
  for await (const batch of recording.read(range, ["identity"]))
    named.push(...batch.filter((event) => event.type === "identity"));
  return playerRenamer(recording, named);
}

/** Writes a range as a recording of its own, and gives its id. Frames keep their numbers, so notes still fit. */
export async function saveRange(
  sink: ByteSink,
  recording: Recording,
  range: FrameRange,
  { replaceNames, unknownLines, hideFileNames }: RangeSettings = {},
): Promise<string> {
  const { from, to } = requireRange(recording, { ...range, to: Math.max(range.to, 0) });
  const keyframe = await keyframeBefore(recording, from);
  const rename = replaceNames ? await renamerFor(recording, keyframe, { from, to }) : (text: string) => text;
  const share = (events: readonly WorldEvent[]) =>
    events
      .filter((event) => unknownLines || !isUnknownLine(event))
      .map((event) => (replaceNames ? renameIn(event, rename) : event));
  async function* batches() {
    yield await recording.geometry();
    yield share(keyframe);
    for await (const batch of recording.read({ from, to })) yield share(batch);
  }
  const described = hideFileNames ? withoutFileNames(recording.manifest) : recording.manifest;
  const manifest = replaceNames ? renameInManifest(described, rename) : described;
  const excerpt: Manifest = {
    ...manifest,
    title: `${manifest.title}, frames ${from}–${to}`,
    frames: to + 1,
    durationSeconds: manifest.frameRate ? (to + 1) / manifest.frameRate : null,
    sources: manifest.sources.map((source) => ({ ...source, problems: [] })),
    // Who else played, and which files were given beside these, is no part of the range.
    players: undefined,
    leftOut: undefined,
    // Asked for at the end, since damage comes to light as the events are copied.
    get warnings() {
      return recording.gaps
        .filter((gap) => rangesOverlap(gap, { from, to }))
        .map((gap) => `Frames ${gap.from}–${gap.to} were damaged in the original, and are missing.`);
    },
    excerpt: { from, partial: manifest.excerpt?.partial ?? false },
  };
  return recordEvents(sink, excerpt, batches());
}
