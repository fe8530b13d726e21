import { compress, decompress, init } from "@bokuweb/zstd-wasm";
import { viewOf } from "@dreamscope/core";

/** Higher levels gain about 1% on packed events, and cost more than the packing does. */
const LEVEL = 1;
const FRAME_MAGIC = 0xfd2fb528;

let loading: Promise<void> | undefined;

/**
 * Loads zstd once. It finds its WebAssembly file by itself in Node and under a bundler; a page that has no
 * files beside it passes the bytes before it opens a recording.
 */
export function loadZstd(wasm?: Uint8Array): Promise<void> {
  loading ??= (init as (wasm?: Uint8Array) => Promise<void>)(wasm);
  return loading;
}

export const deflate = (bytes: Uint8Array): Uint8Array => compress(bytes, LEVEL);

/** What a frame's header says that it holds (RFC 8878, 3.1.1.1); undefined if it does not say, or says 4 GiB. */
function declaredSize(frame: Uint8Array): number | undefined {
  const view = viewOf(frame);
  if (view.getUint32(0, true) !== FRAME_MAGIC) return undefined;
  const descriptor = view.getUint8(4);
  const singleSegment = (descriptor & 0x20) !== 0;
  const at = singleSegment ? 5 : 6;
  if (descriptor & 0x03) return undefined;
  if (descriptor >> 6 === 0) return singleSegment ? view.getUint8(at) : undefined;
  if (descriptor >> 6 === 1) return view.getUint16(at, true) + 256;
  return descriptor >> 6 === 2 ? view.getUint32(at, true) : undefined;
}

/** Undefined for damaged bytes. The library allocates whatever a frame declares, so that is checked first. */
export function inflate(frame: Uint8Array, size: number): Uint8Array | undefined {
  try {
    return declaredSize(frame) === size ? decompress(frame) : undefined;
  } catch {
    return undefined;
  }
}
