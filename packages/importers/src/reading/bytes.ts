import { joinBytes } from "@dreamscope/core";
import type { Input } from "../importer";

/** Work is done a slice at a time, so this bounds the wait for a cancel and what piles up before a drain. */
const SLICE_BYTES = 64 * 1024;

export function* slicesOf(bytes: Uint8Array, size = SLICE_BYTES): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

export const startsWith = (bytes: Uint8Array, magic: readonly number[]): boolean =>
  magic.every((byte, index) => bytes[index] === byte);

export const bytesInput = (name: string, bytes: Uint8Array): Input => ({
  name,
  size: bytes.length,
  async *chunks() {
    yield bytes;
  },
});

/** Reads `least` bytes, or all if there are fewer, and gives back a stream that still starts at the first. */
export async function peek(
  stream: AsyncGenerator<Uint8Array>,
  least: number,
): Promise<{ head: Uint8Array; whole: AsyncGenerator<Uint8Array> }> {
  const parts: Uint8Array[] = [];
  for (let size = 0; size < least; ) {
    const next = await stream.next();
    if (next.done) break;
    parts.push(next.value);
    size += next.value.length;
  }
  return { head: joinBytes(parts), whole: resume(parts, stream) };
}

/** What was taken from a stream, then the rest of it. */
export async function* resume<Part>(taken: Part[], rest: AsyncGenerator<Part>): AsyncGenerator<Part> {
  yield* taken.splice(0);
  yield* rest;
}
