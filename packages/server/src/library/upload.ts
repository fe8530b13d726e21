import { createHash } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { type ByteSource, isRecording } from "@dreamscope/recording";
import { Refusal } from "../http/refusal";
import { onDisk } from "../storage/disk";
import { newPartPath } from "../storage/part-files";
import type { UploadedFile } from "../storage/store";

const MAGIC_BYTES = 8;

const notARecording = (): Refusal =>
  new Refusal(
    415,
    "Only recordings are accepted: a raw capture holds passwords. `dreamscope push` imports first.",
  );

function enforceSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new Refusal(
    413,
    `The upload is over this library's limit of ${limit.toLocaleString("en-US")} bytes.`,
  );
}

/** The request stays open after a refusal, so that the client can be told of it. */
async function* bodyOf(request: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* request.iterator({ destroyOnReturn: false });
  } catch {
    throw new Refusal(400, "The upload was cut off. Nothing was stored; send it again.");
  }
}

/** Nothing reaches the disk until it is known to start as a recording. */
async function* recordingBytes(request: IncomingMessage): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of bodyOf(request)) {
    if (!head) yield chunk;
    else {
      head = Buffer.concat([head, chunk]);
      if (head.length < MAGIC_BYTES) continue;
      if (!isRecording(head)) break;
      yield head;
      head = undefined;
    }
  }
  if (head) throw notARecording();
}

function sourceOf(file: FileHandle, bytes: number): ByteSource {
  return {
    name: "The upload",
    size: async () => bytes,
    async read(offset, length) {
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset);
      return buffer.subarray(0, bytesRead);
    },
  };
}

/** Streams the request to a file that lasts as long as `use` does. */
export async function withUpload<Result>(
  request: IncomingMessage,
  { folder, limit }: { folder: string; limit: number },
  use: (file: UploadedFile, source: ByteSource) => Promise<Result>,
): Promise<Result> {
  enforceSize(Number(request.headers["content-length"] ?? 0), limit);
  const path = newPartPath(folder);
  const file = await onDisk(() => open(path, "wx+", 0o640));
  try {
    const hash = createHash("sha256");
    let bytes = 0;
    for await (const chunk of recordingBytes(request)) {
      bytes += chunk.length;
      enforceSize(bytes, limit);
      hash.update(chunk);
      await onDisk(() => file.appendFile(chunk));
    }
    // The client is silent from here on, however long the checking and storing take.
    request.socket?.setTimeout(0);
    await onDisk(() => file.datasync());
    return await use({ path, bytes, sha256: hash.digest("hex") }, sourceOf(file, bytes));
  } finally {
    await file.close();
    await rm(path, { force: true });
  }
}
