import { type Frame, InputError, toFrame } from "@dreamscope/core";
import {
  checkPin,
  describeVerdict,
  holdsFrame,
  isChosen,
  type Link,
  type PinVerdict,
  sliceDisagreement,
  unpackSlice,
} from "@dreamscope/evidence";
import type { WorldGeometry } from "@dreamscope/geometry";
import { GapError, type Recording } from "@dreamscope/recording";
import { describeShortfall, geometryForLink, pinNeedsGameData } from "../world/link-geometry";
import { correctionOf, mixedClients } from "./corrections";
import type { FoundData } from "./find-data";
import { inputsOf } from "./name-data";
import { pinSourceOf } from "./pin-source";
import { recountEvents } from "./recount";
import { relocateEvents } from "./relocate-events";
import { shiftOf } from "./source-record";

export interface LinkCheck {
  /** `missing`: some pins need the game's data, which is not at hand. They are not among `pins`. */
  readonly status: "verified" | "embedded" | "missing" | "failed";
  readonly match: FoundData["match"];
  /** The link as it applies to the data found: its frames and events are counted as that data counts them. */
  readonly link: Link;
  readonly pins: readonly PinVerdict[];
  readonly importerChanged: boolean;
  /** Why the data is not what the link describes. */
  readonly contentFault?: string;
  /** What is wrong, apart from the pins. */
  readonly faults: readonly string[];
  readonly message: string;
}

export const shortHash = (hash: string | null | undefined): string => hash?.slice(0, 8) ?? "none";

function shifted(link: Link, by: number): Link {
  if (by === 0) return link;
  const move = (frame: number) => toFrame(Math.max(frame + by, 0));
  const span = (range?: { from: number; to: number }) =>
    range && { from: move(range.from), to: move(range.to) };
  const { view } = link;
  return {
    ...link,
    view: { ...view, frame: move(view.frame), range: span(view.range), loop: span(view.loop) },
    pins: link.pins.map((pin) => ({ ...pin, frame: move(pin.frame) })),
    notes: link.notes.map((note) => ({ ...note, range: span(note.range) })),
  };
}

function importerChanged({ data }: Link, recording: Recording): boolean {
  const current = new Map(inputsOf(recording).map((input) => [input.sha256, input]));
  return (data.inputs ?? []).some((named) => {
    const { format, importerVersion } = current.get(named.sha256) ?? named;
    return format !== named.format || importerVersion !== named.importerVersion;
  });
}

async function frameFault(recording: Recording, frame: Frame): Promise<string | undefined> {
  if (!holdsFrame(recording, frame)) return `the data has no frame ${frame}`;
  try {
    await recording.worldAt(frame);
    return undefined;
  } catch (error) {
    if (error instanceof GapError) return error.reason;
    throw error;
  }
}

function hashFault({ match, recording, source }: FoundData, { data }: Link): string | undefined {
  if (match === "unnamed") return "the link names no hash, so its data cannot be checked";
  if (match !== "different") return undefined;
  const hashes = data.id
    ? `: its hash is ${shortHash(recording.id)}, and the link names ${shortHash(data.id)}`
    : "";
  return `${source.name} has different content${hashes}`;
}

/** Compares the link's slice with the whole recording, and counts its events as the recording does. */
async function againstWhole(
  link: Link,
  { recording, match }: FoundData,
  shift?: number,
): Promise<[Link, string?]> {
  if (!link.data.slice) return [link];
  try {
    const slice = unpackSlice(link.data.slice);
    const disagreement = await sliceDisagreement(slice, recording, shift, match === "continued");
    const counted = await recountEvents(link, recording, (event) => isChosen(slice.choice, event), "whole");
    const correction = shift !== undefined && mixedClients(link.data, recording);
    const why = correction ? ` (${correction})` : "";
    return [counted, disagreement && `the link's slice disagrees with the recording: ${disagreement}${why}`];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [link, error.message];
  }
}

function summary(
  { match, source }: FoundData,
  pins: number,
  upgraded: boolean,
  someUnchecked: boolean,
): string {
  const held = someUnchecked
    ? `${pins} of its pins could be checked${pins > 0 ? " and hold" : ""}`
    : (["there are no pins", "the pin holds"][pins] ?? `all ${pins} pins hold`);
  if (match === "slice") return `only the link's own slice was at hand, and ${held}`;
  if (match === "continued")
    return `${source.name} starts with the live recording that the link names, and ${held}`;
  return `${source.name} matches its hash${upgraded ? ", read by another version of its importer" : ""}, and ${held}`;
}

/** Re-checks all that a link claims, on the data that was found for it and the reader's own geometry for that. */
export async function checkLink(
  original: Link,
  found: FoundData,
  geometry?: WorldGeometry,
): Promise<LinkCheck> {
  const { recording, match } = found;
  const upgraded = match === "reimported" && importerChanged(original, recording);
  const shift = upgraded ? await shiftOf(recording, original.data.record) : undefined;
  const moved = shifted(original, shift ?? 0);
  const [counted, sliceFault] = match === "slice" ? [moved] : await againstWhole(moved, found, shift);
  const world = await geometryForLink(original, recording, geometry);
  const source = pinSourceOf(recording, world.geometry);
  const link = upgraded ? await relocateEvents(counted, source, recording) : counted;
  const pins: PinVerdict[] = [];
  const dumped = await recording.geometry();
  const onGameData = link.pins.filter((pin) => pinNeedsGameData(pin, dumped));
  const unchecked = world.basis === "nothing" ? onGameData : [];
  for (const pin of link.pins.filter((each) => !unchecked.includes(each))) {
    const verdict = await checkPin(source, pin, upgraded);
    const isExplained = upgraded && verdict.status !== "holds";
    pins.push(
      isExplained ? { ...verdict, correction: await correctionOf(pin, link.data, recording) } : verdict,
    );
  }
  const contentFault = hashFault(found, link) ?? sliceFault;
  const faults = [contentFault, world.fault, await frameFault(recording, link.view.frame)].filter(
    (fault) => fault !== undefined,
  );
  const wrong = [...faults, ...pins.filter((pin) => pin.status !== "holds").map(describeVerdict)];
  const onOwnWord = match === "slice" || (world.basis === "polygons" && onGameData.length > 0);
  const status =
    wrong.length > 0 ? "failed" : unchecked.length > 0 ? "missing" : onOwnWord ? "embedded" : "verified";
  const outcome = wrong.join("; ") || summary(found, pins.length, upgraded, unchecked.length > 0);
  const message =
    onGameData.length > 0 && world.shortfall
      ? `${outcome}; ${describeShortfall(world, onGameData.length)}`
      : outcome;
  return { status, match, link, pins, importerChanged: upgraded, contentFault, faults, message };
}
