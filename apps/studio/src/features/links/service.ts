import type { FrameRange } from "@dreamscope/core";
import {
  checkPin,
  type DataRef,
  EMPTY_LINK,
  type Link,
  type Pin,
  type PinTarget,
  type PinVerdict,
  type SliceChoice,
  takePin,
} from "@dreamscope/evidence";
import {
  checkLink,
  chunksOf,
  type DataOrigin,
  type EmbedOptions,
  embedSlice,
  isWholeRecording,
  type LinkCheck,
  linkToRange,
  makeLink,
  matchData,
  nameData,
  pinSourceOf,
  type RangeSettings,
  saveRange,
  withoutNames,
} from "@dreamscope/workbench";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

const nameRun = (run: Run, origin: DataOrigin): DataRef => nameData(run, origin);

/** For a file that has no id. It reads all of it. */
const nameRunByBytes = async (run: Run, origin: DataOrigin): Promise<DataRef> =>
  (await makeLink(run, origin, EMPTY_LINK)).data;

const pinValue = (run: Run, target: PinTarget): Promise<Pin> => takePin(pinSourceOf(run.recording), target);

async function checkPins(run: Run, pins: readonly Pin[], importerChanged: boolean): Promise<PinVerdict[]> {
  const verdicts = [];
  for (const pin of pins) verdicts.push(await checkPin(pinSourceOf(run.recording), pin, importerChanged));
  return verdicts;
}

/** `opened` says what the run was opened as: part of the link's data, all of it, or something else. */
function checkOpenedLink(run: Run, link: Link, opened: "part" | "whole" | "other"): Promise<LinkCheck> {
  const match = { part: "slice" as const, whole: run.match, other: undefined }[opened];
  return checkLink(link, match ? { ...run, match } : matchData(run, link.data));
}

export interface LinkOrder {
  readonly moment: Omit<Link, "data">;
  readonly origin: DataOrigin;
  readonly replaceNames: boolean;
  /** Set to put a slice into the link. */
  readonly embed?: EmbedOptions;
}

export interface SharedLink {
  readonly link: Link;
  /** The same link with no slice, and with the recording's own count of events. */
  readonly whole: Link;
  readonly choice?: SliceChoice;
}

async function shareLink(run: Run, { moment, origin, replaceNames, embed }: LinkOrder): Promise<SharedLink> {
  const named = await makeLink(run, origin, moment);
  const whole = replaceNames ? await withoutNames(named, run.recording) : named;
  if (!embed) return { link: whole, whole };
  const { link, choice } = await embedSlice(run.recording, named, { ...embed, replaceNames });
  return { link, whole, choice };
}

const everyFrame = ({ recording }: Run): FrameRange => ({ from: 0, to: recording.frames - 1 });

/** The range, or with null all, as a file. Where nothing is to be left out, it is the recording's own bytes. */
export async function recordingFile(
  run: Run,
  range: FrameRange | null,
  settings: RangeSettings,
): Promise<Blob> {
  const parts: Blob[] = [];
  async function write(bytes: Uint8Array): Promise<void> {
    parts.push(new Blob([bytes.slice()]));
    await yieldToEventLoop();
    run.signal.throwIfAborted();
  }
  const frames = range ?? everyFrame(run);
  if (await isWholeRecording(run.recording, frames, settings)) {
    for await (const chunk of chunksOf(run.source)) await write(chunk);
  } else await saveRange({ write }, run.recording, frames, settings);
  return new Blob(parts);
}

/** A recording file, and the link as it applies to that file. */
async function recordingWithLink(
  run: Run,
  link: Link,
  range: FrameRange,
  settings: RangeSettings,
): Promise<{ file: Blob; link: Link; whole: boolean }> {
  return {
    file: await recordingFile(run, range, settings),
    link: await linkToRange(link, run.recording, settings, range),
    whole: await isWholeRecording(run.recording, range, settings),
  };
}

/** A preview is for reading, and no one reads more. */
const PREVIEW_LINES = 500;

/** The log lines with unknown tags, which may hold anything, for the user to see before sharing them. */
async function unknownLines(run: Run, range: FrameRange | null): Promise<{ count: number; first: string[] }> {
  const found = { count: 0, first: [] as string[] };
  for await (const batch of run.recording.read(range ?? undefined, ["log"])) {
    for (const event of batch) {
      if (event.type === "log" && !event.known && found.count++ < PREVIEW_LINES) found.first.push(event.text);
    }
    await yieldToEventLoop();
  }
  return found;
}

export const services = {
  nameRun,
  nameRunByBytes,
  pinValue,
  checkPins,
  checkOpenedLink,
  shareLink,
  recordingFile,
  recordingWithLink,
  unknownLines,
};
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
