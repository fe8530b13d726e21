import { type Server, STATUS_CODES } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import type { Guard } from "./guard";
import { Refusal } from "./refusal";

const LONGEST_MESSAGE = 16 << 20;

export type SocketRoutes = ReadonlyMap<string, (socket: WebSocket) => void>;

/** A browser lets any page open a WebSocket to any port, so these pass the same guard. Gives a way to end them. */
export function acceptSockets(server: Server, guard: Guard, routes: SocketRoutes): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LONGEST_MESSAGE });
  server.on("upgrade", (request, connection, head) => {
    try {
      guard(request.headers.host, request.headers.origin);
      const route = routes.get(request.url?.slice(1) ?? "");
      if (!route)
        throw new Refusal(404, "There is no WebSocket here. To send events, run `dreamscope open --listen`.");
      // An error closes the socket, which is all that a route needs to know.
      sockets.handleUpgrade(request, connection, head, (socket) =>
        route(socket.on("error", () => undefined)),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const answer = `HTTP/1.1 ${error.status} ${STATUS_CODES[error.status]}\r\nConnection: close\r\n\r\n`;
      connection.on("error", () => undefined);
      connection.end(answer + JSON.stringify({ error: error.message }), () => connection.destroy());
    }
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}
