// Which frames are shared. A range that the user typed is never widened; the link gives way to it.
import { type FrameRange, InputError, rangesOverlap, toFrame } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { Link, Pin } from "../link/link";
import { describeSubject } from "../pins";

/** Mostly what led up to the moment. */
const SECONDS_BEFORE = 2;
const SECONDS_AFTER = 1;
/** Where frames are records and not time, each is a whole resolve or query, and far heavier. */
const UNTIMED_FRAMES_PER_SECOND = 10;

type Extent = Pick<Recording, "frames" | "manifest">;
type Moment = Pick<Link, "view" | "pins">;

/** Three seconds about the link's frame. */
function rangeAround({ frames, manifest }: Extent, frame: number): FrameRange {
  const rate = manifest.frameRate ?? UNTIMED_FRAMES_PER_SECOND;
  return {
    from: Math.max(frame - Math.round(SECONDS_BEFORE * rate), Math.min(manifest.excerpt?.from ?? 0, frame)),
    to: Math.max(Math.min(frame + Math.round(SECONDS_AFTER * rate), frames - 1), frame),
  };
}

/** A probe's pin holds at any frame. */
const hasFrame = (pin: Pin): boolean => pin.subject.kind !== "probe";

/** The range, grown to hold the link's frame and every pin. */
export function grownToHold({ view, pins }: Moment, { from, to }: FrameRange): FrameRange {
  const needed = [view.frame, ...pins.filter(hasFrame).map((pin) => pin.frame)];
  return { from: Math.min(from, ...needed), to: Math.max(to, ...needed) };
}

const framesOf = ({ frames, manifest }: Extent): FrameRange => ({
  from: manifest.excerpt?.from ?? 0,
  to: Math.max(frames - 1, 0),
});

const clamp = (frame: number, { from, to }: FrameRange): number => Math.min(Math.max(frame, from), to);
const clip = ({ from, to }: FrameRange, bounds: FrameRange): FrameRange => ({
  from: clamp(from, bounds),
  to: clamp(to, bounds),
});

/** The typed range, within the recording. Without one, three seconds about the link's frame, and every pin's frame. */
export function rangeToShare(extent: Extent, moment: Moment, typed?: FrameRange): FrameRange {
  return typed ? clip(typed, framesOf(extent)) : grownToHold(moment, rangeAround(extent, moment.view.frame));
}

/** The typed range, within the recording. It throws where the two have no frame in common. */
export function requireRange(extent: Extent, typed: FrameRange): FrameRange {
  const all = framesOf(extent);
  if (typed.from <= typed.to && rangesOverlap(typed, all)) return clip(typed, all);
  throw new InputError(
    `it has no frames ${typed.from} to ${typed.to}; its frames are ${all.from} to ${all.to}`,
    {
      file: extent.manifest.title,
    },
  );
}

export interface LinkInRange {
  readonly link: Link;
  /** What fell outside the range and what became of it, a sentence each. */
  readonly outside: readonly string[];
}

/** The link with its frame moved into the range, and without the pins and notes of other frames. */
export function fitToRange(link: Link, range: FrameRange): LinkInRange {
  const { view } = link;
  const frames = `frames ${range.from} to ${range.to}`;
  const frame = toFrame(clamp(view.frame, range));
  const moved = frame !== view.frame;
  const within = (other?: FrameRange) =>
    other && rangesOverlap(other, range) ? clip(other, range) : undefined;
  const lostPins = link.pins.filter((pin) => hasFrame(pin) && clamp(pin.frame, range) !== pin.frame);
  const notes = link.notes.filter((note) => !note.range || rangesOverlap(note.range, range));
  const lostNotes = link.notes.length - notes.length;
  return {
    link: {
      ...link,
      data: moved ? { ...link.data, record: undefined } : link.data,
      view: {
        ...view,
        frame,
        event: moved ? undefined : view.event,
        range: within(view.range),
        loop: within(view.loop),
      },
      pins: link.pins.filter((pin) => !lostPins.includes(pin)),
      notes,
    },
    outside: [
      ...(moved ? [`Frame ${view.frame} is outside ${frames}, so the link opens at frame ${frame}.`] : []),
      ...lostPins.map(
        ({ path, subject, frame }) =>
          `The pin ${path} of ${describeSubject(subject)} at frame ${frame} is outside ${frames}, and is left out.`,
      ),
      ...(lostNotes > 0
        ? [`${lostNotes === 1 ? "1 note is" : `${lostNotes} notes are`} outside ${frames}, and left out.`]
        : []),
    ],
  };
}
