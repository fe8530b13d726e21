import { type Envelope, FRAMES_PER_SECOND } from "@dreamscope/core";

/** A source with no clock is taken to run at the usual frame rate. */
export const secondsOf = ({ frame, time }: Pick<Envelope, "frame" | "time">): number =>
  time ?? frame / FRAMES_PER_SECOND;
