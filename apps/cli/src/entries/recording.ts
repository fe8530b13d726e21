// `dreamscope/recording`. Every export is a promise to programs written against a release.
import {
  type ByteSource,
  type OpenOptions,
  openRecording as open,
  type Recording as Whole,
} from "@dreamscope/recording";

export {
  type Entity,
  type EventOf,
  type EventType,
  type Frame,
  type FrameRange,
  formatId,
  type Guid,
  InputError,
  type Manifest,
  type State,
  toFrame,
  toGuid,
  type World,
  type WorldEvent,
  worldState,
} from "@dreamscope/core";
export {
  type ByteSink,
  type ByteSource,
  blobSource,
  createMemoryStore,
  createWriter,
  GapError,
  urlSource,
  type Writer,
} from "@dreamscope/recording";

/** The summaries that the studio draws from are left out, and free to change. */
export type Recording = Pick<
  Whole,
  | "id"
  | "manifest"
  | "frames"
  | "eventCount"
  | "finished"
  | "warnings"
  | "gaps"
  | "refresh"
  | "verify"
  | "geometry"
  | "directory"
  | "read"
  | "eventsAt"
  | "worldAt"
  | "timeAt"
  | "frameAt"
>;

/** Reads only the index. Rejects with an `InputError` for a file that is empty, foreign or from a newer release. */
export const openRecording: (source: ByteSource | Uint8Array, options?: OpenOptions) => Promise<Recording> =
  open;
