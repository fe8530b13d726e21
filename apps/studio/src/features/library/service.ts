import type { FrameRange } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import { blobSource, openRecording } from "@dreamscope/recording";
import {
  copyForSharing,
  isWholeRecording,
  linkToRange,
  type RangeSettings,
  withoutFileNames,
} from "@dreamscope/workbench";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import { recordingFile, settingsFor } from "../links/service";

/** All frames are written as `push` writes them, so that the library gets one recording either way. */
async function fileFor(run: Run, range: FrameRange | null, chosen: RangeSettings): Promise<Blob> {
  const settings = settingsFor(run, chosen);
  const { recording } = run;
  if (range || settings.replaceNames) return recordingFile(run, range, settings);
  await recording.verify();
  const isSound = recording.finished && recording.warnings.length === 0;
  if (isSound && (await isWholeRecording(recording, { from: 0, to: recording.frames - 1 }, settings))) {
    return recordingFile(run, null, settings);
  }
  const parts: Blob[] = [];
  async function write(bytes: Uint8Array): Promise<void> {
    parts.push(new Blob([bytes.slice()]));
    await yieldToEventLoop();
  }
  const manifest = settings.hideFileNames ? withoutFileNames(recording.manifest) : recording.manifest;
  await copyForSharing({ write }, { ...recording, manifest }, settings.unknownLines ?? false);
  return new Blob(parts);
}

/** A finished recording with only what is to be shared, and the link as it applies to that. */
async function libraryUpload(
  run: Run,
  link: Link,
  range: FrameRange | null,
  settings: RangeSettings,
): Promise<{ id: string; file: Blob; link: Link }> {
  const file = await fileFor(run, range, settings);
  const { id, manifest } = await openRecording(blobSource(file));
  if (!id) throw new Error("The copy of the recording was left unfinished.");
  if (id === run.recording.id) return { id, file, link };
  const moved = await linkToRange(link, run.recording, { ...settings, hideFileNames: false }, range);
  return { id, file, link: { ...moved, data: { id, name: manifest.title } } };
}

export const services = { libraryUpload };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
