import { type FrameRange, InputError } from "@dreamscope/core";
import { type Chunk, endOf } from "../container/chunk";
import type { Contents } from "../container/contents";

/** The world was asked for at a frame that builds on a damaged chunk. */
export class GapError extends InputError {
  constructor(
    readonly gap: FrameRange,
    file: string,
  ) {
    super(`the world is unknown in frames ${gap.from} to ${gap.to}, where the recording is damaged`, {
      file,
    });
  }
}

/** From a damaged chunk of events to the next keyframe, which no longer needs it. */
export function gapAt(lost: Chunk, contents: Contents): FrameRange {
  const next = contents
    .of("keyframe")
    .find((keyframe) => keyframe.content.first >= endOf(lost) && !contents.damaged.has(keyframe));
  return { from: lost.content.from, to: (next?.content.from ?? contents.frames) - 1 };
}

/** Sorted, and merged where they touch. */
export function gapsOf(contents: Contents): FrameRange[] {
  const lost = [...contents.damaged].filter(({ content }) => content.kind === "events");
  const gaps: FrameRange[] = [];
  for (const gap of lost.map((chunk) => gapAt(chunk, contents)).sort((a, b) => a.from - b.from)) {
    const last = gaps.at(-1);
    if (!last || gap.from > last.to + 1) gaps.push(gap);
    else gaps[gaps.length - 1] = { from: last.from, to: Math.max(last.to, gap.to) };
  }
  return gaps;
}

export function damageWarnings(contents: Contents): string[] {
  const others = [...contents.damaged].filter(({ content }) => content.kind !== "events");
  return [
    ...gapsOf(contents).map(({ from, to }) => `The recording is damaged: frames ${from} to ${to} are a gap.`),
    ...others.map(({ content: { kind }, offset }) => {
      const cost =
        kind === "geometry" ? "Its cells and objects are missing." : "It is rebuilt from the events.";
      return `The ${kind} chunk at byte ${offset.toLocaleString("en-US")} is damaged. ${cost}`;
    }),
  ];
}

/** For a caller that can do without the world: `.catch(unlessGap)`. */
export function unlessGap(error: unknown): undefined {
  if (error instanceof GapError) return undefined;
  throw error;
}
