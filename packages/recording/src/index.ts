export { isRecording } from "./container/chunk-reader";
export { loadZstd } from "./container/zstd";
export { packEvents, unpackEvents } from "./packing/pack-events";
export { packForTransfer, type Transfer, unpackTransferred } from "./packing/transfer";
export { crossGap } from "./reading/cross-gap";
export { GapError, unlessGap } from "./reading/gaps";
export { type OpenOptions, openRecording, type Recording } from "./recording";
export {
  type ByteSink,
  type ByteSource,
  blobSource,
  bytesSource,
  createMemoryStore,
  type MemoryStore,
} from "./sources/source";
export { type UrlOptions, urlSource } from "./sources/url-source";
export type { Directory, DirectoryEntity, Landmark, Lifetime } from "./summaries/directory";
export { LANE_BITS } from "./summaries/marks";
export type { Series } from "./summaries/overview";
export type { Spacing } from "./writing/recorder";
export { currentLayout } from "./writing/released-layouts";
export { createWriter, type Writer, type WriterOptions, writeRecording } from "./writing/writer";
