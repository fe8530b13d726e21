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
  withFileAliases,
} from "@dreamscope/evidence";
import {
  checkLink,
  chunksOf,
  type DataOrigin,
  type EmbedOptions,
  embedSlice,
  fileNamesIn,
  isWholeRecording,
  type LinkCheck,
  linkToRange,
  makeLink,
  matchData,
  nameData,
  nameGameData,
  pinNeedsGameData,
  pinSourceOf,
  type RangeSettings,
  saveRange,
  unknownLinesOf,
  withoutNames,
} from "@dreamscope/workbench";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import { hasWorld, ownGeometry, shownGeometry } from "../world/service";

const nameRun = (run: Run, origin: DataOrigin): DataRef => nameData(run, origin);

/** For a file that has no id. It reads all of it. */
const nameRunByBytes = async (run: Run, origin: DataOrigin): Promise<DataRef> =>
  (await makeLink(run, origin, EMPTY_LINK)).data;

const pinValue = async (run: Run, target: PinTarget): Promise<Pin> =>
  takePin(pinSourceOf(run.recording, await shownGeometry(run)), target);

/** A pin that needs the game's data gets no verdict while there is none. */
async function checkPins(run: Run, pins: readonly Pin[], importerChanged: boolean): Promise<PinVerdict[]> {
  const verdicts = [];
  const source = pinSourceOf(run.recording, await shownGeometry(run));
  const dumped = await run.recording.geometry();
  const checkable = (await hasWorld(run)) ? pins : pins.filter((pin) => !pinNeedsGameData(pin, dumped));
  for (const pin of checkable) verdicts.push(await checkPin(source, pin, importerChanged));
  return verdicts;
}

/** What a run was opened as: a part of a link's data, all of it, the very file that it names, or something else. */
export type OpenedAs = "part" | "whole" | "same" | "other";

async function checkOpenedLink(run: Run, link: Link, opened: OpenedAs): Promise<LinkCheck> {
  const match = ({ part: "slice", whole: run.match, same: "same", other: undefined } as const)[opened];
  return checkLink(link, match ? { ...run, match } : matchData(run, link.data), await ownGeometry(run));
}

export interface LinkRequest {
  readonly moment: Omit<Link, "data">;
  readonly origin: DataOrigin;
  readonly replaceNames: boolean;
  readonly hideFileNames: boolean;
  /** Puts the game's few polygons about the subject into the link. */
  readonly embedPolygons?: boolean;
  /** Set to put a slice into the link. */
  readonly embed?: EmbedOptions;
}

export interface SharedLink {
  readonly link: Link;
  /** The same link with no slice, and with the recording's own count of events. */
  readonly whole: Link;
  readonly choice?: SliceChoice;
  /** What the slice's range leaves out of the link, a sentence each. */
  readonly outside?: readonly string[];
}

/** A scenario's name is no file's. */
const aliased = (data: DataRef): DataRef => (data.scenario ? data : withFileAliases(data));

async function shareLink(run: Run, request: LinkRequest): Promise<SharedLink> {
  const { moment, origin, replaceNames, hideFileNames, embed, embedPolygons } = request;
  const geometry = await ownGeometry(run);
  // Polygons that came with a link are passed on only by someone who lacks the files.
  const bare = await makeLink(run, origin, geometry.versions ? { ...moment, polygons: undefined } : moment);
  const made = await nameGameData(bare, run.recording, geometry, { embedPolygons });
  const { data, compare } = made;
  const named = hideFileNames
    ? { ...made, data: aliased(data), compare: compare && { ...compare, data: aliased(compare.data) } }
    : made;
  const whole = replaceNames ? await withoutNames(named, run.recording) : named;
  if (!embed) return { link: whole, whole };
  const { link, choice, outside } = await embedSlice(run.recording, named, { ...embed, replaceNames });
  return { link, whole, choice, outside };
}

/** A recording that names no file need not be written anew to hide any. */
export const settingsFor = ({ recording }: Run, settings: RangeSettings): RangeSettings => ({
  ...settings,
  hideFileNames: settings.hideFileNames && fileNamesIn(recording.manifest).length > 0,
});

const everyFrame = ({ recording }: Run): FrameRange => ({ from: 0, to: recording.frames - 1 });

/** The range, or with null all, as a file. Where nothing is to be left out, it is the recording's own bytes. */
export async function recordingFile(
  run: Run,
  range: FrameRange | null,
  chosen: RangeSettings,
): Promise<Blob> {
  const settings = settingsFor(run, chosen);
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

/** A recording file, and the link as it applies to that file. The link comes with its files' names as they are to be. */
async function recordingWithLink(
  run: Run,
  link: Link,
  range: FrameRange,
  fitted: boolean,
  settings: RangeSettings,
): Promise<{ file: Blob; link: Link; whole: boolean }> {
  return {
    file: await recordingFile(run, range, settings),
    link: await linkToRange(
      link,
      run.recording,
      { ...settings, hideFileNames: false },
      fitted ? range : null,
    ),
    whole: await isWholeRecording(run.recording, range, settingsFor(run, settings)),
  };
}

/** A preview is for reading, and no one reads more. */
const PREVIEW_LINES = 500;

/** What no importer understood, and a capture's comments. They may hold anything, so the user sees them first. */
async function unknownLines(run: Run, range: FrameRange | null): Promise<{ count: number; first: string[] }> {
  const found = { count: 0, first: [] as string[] };
  for await (const line of unknownLinesOf(run.recording, range ?? undefined)) {
    if (found.count++ < PREVIEW_LINES) found.first.push(line);
    if (found.count % PREVIEW_LINES === 0) await yieldToEventLoop();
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
