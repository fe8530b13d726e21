// Readers of option values. Commander reports what they throw as bad usage.
import { type Frame, type Guid, InputError, parseId, toFrame, toGuid } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import { InvalidArgumentError } from "commander";

export function expected(what: string): never {
  throw new InvalidArgumentError(`Expected ${what}.`);
}

export const asNumber = (text: string): number =>
  text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : expected("a number");

/** PowerShell reads `1,2,3` as an array, which npm's launcher passes on as `1 2 3`. */
export const asNumbers = (text: string): number[] => text.split(text.includes(",") ? "," : " ").map(asNumber);

export const asNonNegative = (text: string): number =>
  asNumber(text) >= 0 ? Number(text) : expected("a number from 0 up");

export const asCount = (text: string): number =>
  /^\d{1,15}$/.test(text) ? Number(text) : expected("a whole number from 0 up");

export const asPort = (text: string): number =>
  asCount(text) <= 65535 ? Number(text) : expected("a port from 0 to 65535");

export const asId = (text: string): number => parseId(text) ?? expected("a hex id such as 0x5000000A");
export const asGuid = (text: string): Guid => toGuid(asId(text));

/** The frame, once it is known to lie in the recording. */
export function frameIn({ frames, manifest }: Recording, frame: number): Frame {
  if (frame < Math.max(frames, 1)) return toFrame(frame);
  throw new InputError(`there is no frame ${frame}; the last is ${Math.max(frames - 1, 0)}`, {
    file: manifest.title,
  });
}

/** The count of applied events, once the frame is known to have that many. */
export async function eventIn(
  recording: Recording,
  frame: Frame,
  event?: number,
): Promise<number | undefined> {
  if (event === undefined) return undefined;
  const { length } = await recording.eventsAt(frame);
  if (event <= length) return event;
  throw new InputError(`frame ${frame} has ${length} ${length === 1 ? "event" : "events"}, not ${event}`, {
    file: recording.manifest.title,
  });
}
