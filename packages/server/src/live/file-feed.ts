import { type FileHandle, open, stat } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Feed } from "./feed";
import { POLL_MS, unlessUnavailable } from "./polling";

const READ_BYTES = 1 << 18;
/** Read again each time: a file can be emptied and grow past the old end between two looks. */
const OVERLAP_BYTES = 4096;

/** While the new file is empty, the writer may still be writing to the old one. */
async function isReplaced(file: FileHandle, path: string): Promise<boolean> {
  const [held, named] = await Promise.all([
    file.stat({ bigint: true }),
    stat(path, { bigint: true }).catch(() => undefined),
  ]);
  return named !== undefined && named.ino !== held.ino && named.size > 0n;
}

/** Ends when the file is cut back or rewritten, or once it is read out and another has its name. */
async function* tail(file: FileHandle, path: string, stop: AbortSignal): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(OVERLAP_BYTES + READ_BYTES);
  let seen = Buffer.alloc(0);
  let offset = 0;
  for (let replaced = false, last = false; !last; ) {
    last = stop.aborted;
    const { bytesRead } = await file.read(buffer, 0, buffer.length, offset - seen.length);
    const bytes = buffer.subarray(0, bytesRead);
    if (!bytes.subarray(0, seen.length).equals(seen)) return;
    const fresh = Buffer.from(bytes.subarray(seen.length));
    if (fresh.length > 0) {
      offset += fresh.length;
      seen = Buffer.from(bytes.subarray(-OVERLAP_BYTES));
      yield fresh;
    } else if (replaced) return;
    else {
      await sleep(POLL_MS);
      replaced = await isReplaced(file, path);
    }
  }
}

export function fileFeed(path: string): Feed {
  return {
    input: { kind: "file", name: basename(path) },
    async *parts(stop) {
      while (!stop.aborted) {
        const file = await unlessUnavailable(path, open(path, "r"));
        try {
          if (file) yield tail(file, path, stop);
          else await sleep(POLL_MS);
        } finally {
          await file?.close();
        }
      }
    },
  };
}
