// Connections carry on one stream, so a client that reconnects keeps its world. A restart shows in the events.
import { PassThrough } from "node:stream";
import type { WebSocket } from "ws";
import type { Feed } from "./feed";

const CLOSE = { goingAway: 1001, badData: 1007, tryLater: 1013 } as const;
const LONGEST_REASON_BYTES = 123;
/** With this much unread, the client is made to wait and memory stays flat. */
const QUEUE_BYTES = 4 << 20;
const NEWLINE = 10;

function shortened(reason: string): string {
  const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(LONGEST_REASON_BYTES));
  return reason.slice(0, read);
}

const createPart = (): PassThrough => new PassThrough({ writableHighWaterMark: QUEUE_BYTES });

export function socketFeed(): Feed {
  let part = createPart();
  let sender: WebSocket | undefined;
  let midLine = false;
  let ended = false;

  function write(bytes: Buffer): void {
    midLine = bytes.at(-1) !== NEWLINE;
    if (part.write(bytes) || sender?.isPaused) return;
    sender?.pause();
    part.once("drain", () => sender?.resume());
  }

  function endLine(): void {
    if (midLine) write(Buffer.of(NEWLINE));
  }

  function disconnect(code: number, reason: string): void {
    sender?.resume();
    sender?.close(code, shortened(reason));
    sender = undefined;
    midLine = false;
    part.end();
  }

  return {
    input: { kind: "socket", name: "WebSocket" },
    accept(socket) {
      if (ended) return socket.close(CLOSE.goingAway, "The session has ended.");
      if (sender) return socket.close(CLOSE.tryLater, "Another client is sending. One is taken at a time.");
      sender = socket;
      socket.on("message", (bytes: Buffer, isBinary) => {
        if (sender !== socket || bytes.length === 0) return;
        write(bytes);
        if (!isBinary) endLine();
      });
      socket.on("close", () => {
        if (sender !== socket) return;
        endLine();
        sender = undefined;
      });
    },
    reject(reason) {
      disconnect(CLOSE.badData, reason);
      part = createPart();
    },
    async *parts(stop) {
      const end = (): void => {
        ended = true;
        disconnect(CLOSE.goingAway, "The session has ended.");
      };
      stop.addEventListener("abort", end);
      try {
        while (!ended) yield part;
      } finally {
        end();
      }
    },
  };
}
