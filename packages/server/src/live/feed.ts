import { PassThrough, type Readable } from "node:stream";
import type { LiveStatus } from "@dreamscope/workbench";
import type { WebSocket } from "ws";

/** Where a client's output comes from. */
export interface Feed {
  readonly input: LiveStatus["input"];
  /** Each part is read from its first byte, as a file of its own. On `stop`, the current part ends. */
  parts(stop: AbortSignal): AsyncIterable<AsyncIterable<Uint8Array>>;
  /** Called with the reason when the current part cannot be read. */
  reject?(reason: string): void;
  /** Takes a client that has connected. */
  accept?(socket: WebSocket): void;
}

export function pipeFeed(pipe: Readable): Feed {
  return {
    input: { kind: "stdin", name: "standard input" },
    async *parts(stop) {
      const part = pipe.pipe(new PassThrough());
      const end = (): void => void pipe.unpipe(part.end());
      pipe.on("error", end);
      stop.addEventListener("abort", end);
      try {
        yield part;
      } finally {
        // Whatever became of the recording, the client must not block on a full pipe.
        pipe.unpipe(part).resume();
      }
    },
  };
}
