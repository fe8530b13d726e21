import { joinBytes } from "@dreamscope/core";
import { countWhile } from "../reading/search";

/** Bytes that can be read at any offset. They may gain more at the end, but never change. */
export interface ByteSource {
  readonly name: string;
  size(): Promise<number>;
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Takes bytes in order, one write at a time, and may keep them. */
export interface ByteSink {
  write(bytes: Uint8Array): void | Promise<void>;
}

const UNNAMED = "recording";

export const bytesSource = (bytes: Uint8Array, name = UNNAMED): ByteSource => ({
  name,
  size: async () => bytes.length,
  read: async (offset, length) => bytes.subarray(offset, offset + length),
});

export const blobSource = (blob: Blob, name = blob instanceof File ? blob.name : UNNAMED): ByteSource => ({
  name,
  size: async () => blob.size,
  read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
});

export interface MemoryStore extends ByteSink, ByteSource {
  bytes(): Uint8Array;
}

/** Can be read while it is written. It keeps each write as it came, so growing never copies. */
export function createMemoryStore(name = UNNAMED): MemoryStore {
  const parts: { start: number; bytes: Uint8Array }[] = [];
  let size = 0;
  const slice = (from: number, to: number): Uint8Array => {
    const first = countWhile(parts, ({ start, bytes }) => start + bytes.length <= from);
    const within = parts.slice(
      first,
      countWhile(parts, ({ start }) => start < to),
    );
    return joinBytes(within.map(({ start, bytes }) => bytes.subarray(Math.max(0, from - start), to - start)));
  };
  return {
    name,
    write(bytes) {
      parts.push({ start: size, bytes });
      size += bytes.length;
    },
    size: async () => size,
    read: async (offset, length) => slice(offset, offset + length),
    bytes: () => slice(0, size),
  };
}
