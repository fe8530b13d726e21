import { type FrameRange, type Manifest, rangesOverlap, type WorldEvent } from "@dreamscope/core";
import { keyframeBefore, type Link, playerRenamer, type Rename, renameIn } from "@dreamscope/evidence";
import type { ByteSink, Recording } from "@dreamscope/recording";
import { recordEvents } from "../record";
import { isUnknownLine } from "../shareable";
import { recountEvents } from "./recount";
import { renameInOptions } from "./without-names";

export interface RangeSettings {
  readonly replaceNames?: boolean;
  readonly unknownLines?: boolean;
}

/** Whether sharing the range with these settings leaves nothing out, so that the recording itself can go. */
export async function isWholeRecording(
  recording: Recording,
  { from, to }: FrameRange,
  { replaceNames, unknownLines }: RangeSettings,
): Promise<boolean> {
  if (replaceNames || from > (recording.manifest.excerpt?.from ?? 0) || to < recording.frames - 1)
    return false;
  if (unknownLines) return true;
  for await (const batch of recording.read(undefined, ["log"])) if (batch.some(isUnknownLine)) return false;
  return true;
}

/** The link as it applies to what `saveRange` writes. */
export const linkToRange = (
  link: Link,
  recording: Recording,
  { unknownLines }: RangeSettings,
): Promise<Link> => recountEvents(link, recording, (event) => unknownLines || !isUnknownLine(event), "part");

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
  { replaceNames, unknownLines }: RangeSettings = {},
): Promise<string> {
  const { manifest } = recording;
  const from = Math.max(range.from, manifest.excerpt?.from ?? 0);
  const to = Math.max(Math.min(range.to, recording.frames - 1), from);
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
  const excerpt: Manifest = {
    ...manifest,
    title: rename(`${manifest.title}, frames ${from}–${to}`),
    frames: to + 1,
    durationSeconds: manifest.frameRate ? (to + 1) / manifest.frameRate : null,
    sources: manifest.sources.map((source) => ({ ...source, name: rename(source.name), problems: [] })),
    options: renameInOptions(manifest.options, rename),
    assumptions: manifest.assumptions.map(rename),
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
