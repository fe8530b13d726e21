import type { FrameRange } from "@dreamscope/core";
import {
  checkPin,
  type DataRef,
  type Link,
  type Pin,
  type PinTarget,
  type PinVerdict,
  takePin,
} from "@dreamscope/evidence";
import {
  checkLink,
  chunksOf,
  type DataOrigin,
  type Embedding,
  type EmbedWishes,
  embedSlice,
  type LinkCheck,
  makeLink,
  matchData,
  nameData,
  pinSourceOf,
  type RangeSettings,
  saveRange,
} from "@dreamscope/workbench";
import { breathe } from "../breathe";
import type { Run } from "../runs";

export const nameRun = (run: Run, origin: DataOrigin): DataRef => nameData(run, origin);

export const pinValue = (run: Run, target: PinTarget): Promise<Pin> =>
  takePin(pinSourceOf(run.recording), target);

export async function checkPins(
  run: Run,
  pins: readonly Pin[],
  importerChanged: boolean,
): Promise<PinVerdict[]> {
  const verdicts = [];
  for (const pin of pins) verdicts.push(await checkPin(pinSourceOf(run.recording), pin, importerChanged));
  return verdicts;
}

/** `opened` says what the run was opened as: part of the link's data, all of it, or something else. */
export function checkOpenedLink(
  run: Run,
  link: Link,
  opened: "part" | "whole" | "other",
): Promise<LinkCheck> {
  const match = { part: "slice" as const, whole: run.match, other: undefined }[opened];
  return checkLink(link, match ? { ...run, match } : matchData(run, link.data));
}

export const wholeLink = (run: Run, origin: DataOrigin, moment: Omit<Link, "data">): Promise<Link> =>
  makeLink(run, origin, moment);

export const embeddedLink = (run: Run, link: Link, wishes: EmbedWishes): Promise<Embedding> =>
  embedSlice(run.recording, link, wishes);

/** The recording's own bytes, or a range of it written as a recording. */
export async function recordingFile(
  run: Run,
  range: FrameRange | null,
  settings: RangeSettings,
): Promise<Blob> {
  const parts: Blob[] = [];
  async function write(bytes: Uint8Array): Promise<void> {
    parts.push(new Blob([bytes.slice()]));
    await breathe();
  }
  if (range) await saveRange({ write }, run.recording, range, settings);
  else for await (const chunk of chunksOf(run.source)) await write(chunk);
  return new Blob(parts);
}

/** A preview is for reading, and no one reads more. */
const PREVIEW_LINES = 200;

/** The log lines with unknown tags, which may hold anything, for the user to see before sharing them. */
export async function unknownLines(
  run: Run,
  range: FrameRange | null,
): Promise<{ count: number; first: string[] }> {
  const found = { count: 0, first: [] as string[] };
  for await (const batch of run.recording.read(range ?? undefined, ["log"])) {
    for (const event of batch) {
      if (event.type === "log" && !event.known && found.count++ < PREVIEW_LINES) found.first.push(event.text);
    }
    await breathe();
  }
  return found;
}
