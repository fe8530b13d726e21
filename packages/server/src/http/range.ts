import type { ByteSource } from "@dreamscope/recording";
import type { RequestContext } from "./app";
import { Refusal } from "./refusal";

export type Body = Uint8Array | ReadableStream<Uint8Array>;

export interface Ranged {
  readonly size: number;
  read(offset: number, length: number): Promise<Body>;
}

/** Anything longer is sent a chunk at a time, as fast as the reader takes it. */
const CHUNK_BYTES = 1 << 20;

export async function bodyOf(read: ByteSource["read"], offset: number, length: number): Promise<Body> {
  // The first is read before the answer begins, while a failure can still be reported.
  const first = await read(offset, Math.min(CHUNK_BYTES, length));
  if (length <= CHUNK_BYTES) return first;
  const end = offset + length;
  let at = offset + first.length;
  return new ReadableStream({
    start: (controller) => controller.enqueue(first),
    async pull(controller) {
      const chunk = await read(at, Math.min(CHUNK_BYTES, end - at));
      if (chunk.length === 0) throw new Error("the file has shrunk");
      controller.enqueue(chunk);
      at += chunk.length;
      if (at >= end) controller.close();
    },
  });
}

export async function rangedFrom(source: Pick<ByteSource, "size" | "read">): Promise<Ranged> {
  return {
    size: await source.size(),
    read: (offset, length) => bodyOf((at, count) => source.read(at, count), offset, length),
  };
}

/** A header that is not one well-formed range is ignored, as RFC 9110 allows. */
function parseRange(header: string | undefined, size: number): [start: number, end: number] | undefined {
  const [, from = "", to = ""] = header?.match(/^bytes=(\d*)-(\d*)$/i) ?? [];
  if (from === "" ? to === "" : to !== "" && Number(to) < Number(from)) return undefined;
  const start = from === "" ? Math.max(size - Number(to), 0) : Number(from);
  if (start >= size) {
    throw new Refusal(416, "The range starts past the end.", { "Content-Range": `bytes */${size}` });
  }
  return [start, from === "" || to === "" ? size : Math.min(Number(to) + 1, size)];
}

export async function sendRange(
  { env: { incoming } }: RequestContext,
  { size, read }: Ranged,
  extraHeaders: Record<string, string>,
): Promise<Response> {
  const range = parseRange(incoming.headers.range, size);
  const [start, end] = range ?? [0, size];
  const headers = {
    "Content-Type": "application/octet-stream",
    "Content-Length": String(end - start),
    "Accept-Ranges": "bytes",
    ...(range && { "Content-Range": `bytes ${start}-${end - 1}/${size}` }),
    ...extraHeaders,
  };
  const body = incoming.method === "HEAD" ? null : await read(start, end - start);
  return new Response(body as ReadableStream | null, { status: range ? 206 : 200, headers });
}
