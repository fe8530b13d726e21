// A page is only told how far the recording has got, and reads the bytes by range at its own pace. So nothing is
// queued for a slow one, and one that reconnects has missed nothing.
import { once } from "node:events";
import type { LiveStatus } from "@dreamscope/workbench";
import type { WebSocket } from "ws";
import type { LiveSession } from "./live-session";

/** A page hangs up once it has read the recording's end. One that is slower than this is not waited for. */
const LAST_READ_MS = 2000;

export interface Watchers {
  add(socket: WebSocket): void;
  closed(): Promise<unknown>;
}

export function createWatchers(session: LiveSession): Watchers {
  const sockets = new Set<WebSocket>();
  return {
    add(socket) {
      let lastSent: LiveStatus | undefined;
      let sending = false;
      function sendStatus(): void {
        if (sending || lastSent === session.status) return;
        lastSent = session.status;
        sending = true;
        socket.send(JSON.stringify(lastSent), (error) => {
          sending = false;
          if (!error) sendStatus();
        });
      }
      sockets.add(socket);
      session.on("status", sendStatus);
      socket.on("close", () => {
        sockets.delete(socket);
        session.off("status", sendStatus);
      });
      sendStatus();
    },
    closed: () =>
      Promise.allSettled(
        [...sockets].map((socket) => once(socket, "close", { signal: AbortSignal.timeout(LAST_READ_MS) })),
      ),
  };
}
