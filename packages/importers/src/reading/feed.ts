import { enforceLimit, InputError, messageOf } from "@dreamscope/core";
import type { Input } from "../importer";
import { slicesOf } from "./bytes";

/** The bytes of the inputs, as the user gave them. */
export interface Feed {
  read(input: Input): AsyncGenerator<Uint8Array>;
  /** Has `close` call this too. */
  onClose(release: () => void): void;
  /** Lets go of every file that was not read to its end. */
  close(): void;
}

/** A followed file may stay silent for ever, so a cancel cannot wait for its next chunk. */
function unlessCancelled<Value>(pending: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  if (!signal) return pending;
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal.reason);
    signal.addEventListener("abort", cancel);
    pending.then(resolve, reject).finally(() => signal.removeEventListener("abort", cancel));
  });
}

export function createFeed(onRead: (bytes: number) => void, signal?: AbortSignal): Feed {
  const unfinished = new Set<AsyncIterator<Uint8Array>>();
  const releases: (() => void)[] = [];

  async function nextChunk(chunks: AsyncIterator<Uint8Array>, file: string): Promise<Uint8Array | undefined> {
    signal?.throwIfAborted();
    try {
      const next = await unlessCancelled(chunks.next(), signal);
      return next.done ? undefined : next.value;
    } catch (error) {
      if (signal?.aborted || error instanceof InputError) throw error;
      throw new InputError(`cannot be read: ${messageOf(error)}`, { file });
    }
  }

  return {
    async *read(input) {
      const file = input.name;
      enforceLimit("fileBytes", input.size ?? 0, { file });
      const chunks = input.chunks()[Symbol.asyncIterator]();
      unfinished.add(chunks);
      let size = 0;
      for (let chunk = await nextChunk(chunks, file); chunk; chunk = await nextChunk(chunks, file)) {
        size += chunk.length;
        enforceLimit("fileBytes", size, { file });
        for (const slice of slicesOf(chunk)) {
          onRead(slice.length);
          yield slice;
        }
      }
      unfinished.delete(chunks);
    },
    onClose: (release) => releases.push(release),
    close() {
      for (const release of releases.splice(0)) release();
      // Not awaited, as a silent file would hold it up. A failure to close changes nothing that was read.
      for (const chunks of unfinished) chunks.return?.().catch(() => undefined);
      unfinished.clear();
    },
  };
}
