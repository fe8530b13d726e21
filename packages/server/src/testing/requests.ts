import { once } from "node:events";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type ClientOptions, WebSocket } from "ws";

/** Unlike `fetch`, it sends any `Host` and any path just as given. */
export async function send(
  url: string,
  { body, ...options }: RequestOptions & { body?: Buffer | string } = {},
) {
  const outgoing = request(url, { agent: false, ...options }).on("error", () => {});
  const [response] = (await once(outgoing.end(body), "response")) as [IncomingMessage];
  const bytes = await buffer(response);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}

export async function socketTo(url: string, options?: ClientOptions) {
  const socket = new WebSocket(url.replace("http", "ws"), options);
  const messages: string[] = [];
  socket.on("message", (message) => messages.push(String(message)));
  await once(socket, "open");
  onTestFinished(() => socket.terminate());
  const closed = new Promise<[number, string]>((resolve) =>
    socket.on("close", (code, reason) => resolve([code, String(reason)])),
  );
  return { socket, messages, closed };
}
