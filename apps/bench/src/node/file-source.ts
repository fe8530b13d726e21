import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { WorldEvent } from "@dreamscope/core";
import { type ByteSource, openRecording, type Recording } from "@dreamscope/recording";

/** Both sides of a comparison read their file through this. */
export function fileSource(path: string): ByteSource {
  return {
    name: path,
    size: async () => statSync(path).size,
    async read(offset, length) {
      const descriptor = openSync(path, "r");
      try {
        const bytes = new Uint8Array(length);
        return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

export const openFile = (path: string): Promise<Recording> => openRecording(fileSource(path));

export async function readAll(path: string, visit: (event: WorldEvent) => void): Promise<void> {
  for await (const batch of (await openFile(path)).read()) for (const event of batch) visit(event);
}
