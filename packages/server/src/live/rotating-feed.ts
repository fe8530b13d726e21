// OpenAC's launcher rotates its log by renaming: client.log becomes client.log.1, and so on. The files are read as one
// stream, oldest first, and each is watched for as long as it exists, since a line can be written after the rename.
// No file is held open between polls: on Windows that could make the launcher's rename fail, and it then stops logging.
import { open, readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Feed } from "./feed";
import { POLL_MS, unlessUnavailable } from "./polling";

const READ_BYTES = 1 << 18;
/** A new file can get the inode of a deleted one, so a file is known by its first bytes too. */
const HEAD_BYTES = 4096;
/** A longer line is passed on unfinished, for the importer to refuse. */
const LONGEST_HELD_LINE = 1 << 20;
const NEWLINE = 10;
const NO_BYTES = Buffer.alloc(0);
/** How the client's diagnostics, its status lines and its chat begin. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: U+001E marks chat
const LINE_START = /^(\[[a-z-]+\] |-- |\x1e)/;

interface ListedFile {
  readonly path: string;
  readonly inode: bigint;
  /** Changes with every write. */
  readonly version: string;
}

interface FollowedFile {
  readonly inode: bigint;
  head: Buffer;
  offset: number;
  /** The version that has been read to its end. */
  version?: string;
  /** What follows its last newline. */
  partialLine: Buffer;
  /** The file before it, until its own first line is complete. */
  previous?: FollowedFile;
}

/** The log and its rotations that exist, oldest first. */
export async function rotationsOf(path: string): Promise<string[]> {
  const [folder, log] = [dirname(path), basename(path)];
  const generation = (name: string): number => Number(name.slice(log.length + 1));
  return ((await unlessUnavailable(path, readdir(folder))) ?? [])
    .filter((name) => name.startsWith(log) && /^(\.\d+)?$/.test(name.slice(log.length)))
    .sort((a, b) => generation(b) - generation(a))
    .map((name) => join(folder, name));
}

async function listOnce(log: string): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  for (const path of await rotationsOf(log)) {
    const found = await unlessUnavailable(path, stat(path, { bigint: true }));
    if (found?.isFile()) files.push({ path, inode: found.ino, version: `${found.size} ${found.mtimeNs}` });
  }
  return files;
}

/** A listing made during a rotation can miss a file or misplace it, so two in a row must agree. */
async function listFiles(log: string): Promise<ListedFile[]> {
  const names = (files: ListedFile[]): string => files.map(({ path, inode }) => `${path} ${inode}`).join();
  for (let before = await listOnce(log); ; ) {
    const now = await listOnce(log);
    if (names(now) === names(before)) return now;
    before = now;
  }
}

/** Undefined if the path names another file by now. */
async function readListed(
  { path, inode }: ListedFile,
  known: FollowedFile | undefined,
): Promise<{ isKnown: boolean; bytes: Buffer } | undefined> {
  const file = await unlessUnavailable(path, open(path, "r"));
  if (!file) return undefined;
  const read = async (offset: number, length: number): Promise<Buffer> => {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, offset);
    return buffer.subarray(0, bytesRead);
  };
  try {
    const { ino, size } = await file.stat({ bigint: true });
    if (ino !== inode) return undefined;
    const isKnown = !!known && size >= known.offset && known.head.equals(await read(0, known.head.length));
    return { isKnown, bytes: await read(isKnown ? known.offset : 0, READ_BYTES) };
  } finally {
    await file.close();
  }
}

/** Gives the lines that these bytes complete, so that a late line never lands in the middle of another. */
function takeLines(file: FollowedFile, bytes: Buffer): Buffer {
  if (file.offset < HEAD_BYTES) file.head = Buffer.concat([file.head, bytes.subarray(0, HEAD_BYTES)]);
  file.offset += bytes.length;
  const text = Buffer.concat([file.partialLine, bytes]);
  let end = text.lastIndexOf(NEWLINE) + 1 || (text.length > LONGEST_HELD_LINE ? text.length : 0);
  // In UTF-16, as PowerShell redirects output, a newline has a second byte.
  if (end > 0 && text[end] === 0) end++;
  file.partialLine = text.subarray(end);
  const lines = text.subarray(0, end);
  const { previous } = file;
  if (end === 0 || !previous) return lines;
  file.previous = undefined;
  // A rotation can cut a line in two. If this file starts a line of its own, the other's rest may still come.
  if (LINE_START.test(lines.toString("latin1", 0, 64))) return lines;
  const start = previous.partialLine;
  previous.partialLine = NO_BYTES;
  return Buffer.concat([start, lines]);
}

class RotationReader {
  private readonly files = new Map<bigint, FollowedFile>();
  private newest: FollowedFile | undefined;
  /** The last lines of files that have gone, which nothing can finish now. */
  private readonly cutLines: Buffer[] = [];

  constructor(
    private readonly log: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** Reads the oldest file that has changed. A restart is a log that was emptied or replaced, and not rotated. */
  async read(): Promise<Buffer | "idle" | "restart"> {
    const listing = await listFiles(this.log);
    for (const file of this.files.values()) {
      if (!listing.some(({ inode }) => inode === file.inode)) this.forget(file);
    }
    const listed = listing.find(({ inode, version }) => this.files.get(inode)?.version !== version);
    if (!listed) return "idle";
    const known = this.files.get(listed.inode);
    const result = await readListed(listed, known);
    if (!result) return "idle";
    if (!known || !result.isKnown) return this.add(listed, await this.isNewestAmong(listing));
    if (result.bytes.length < READ_BYTES) known.version = listed.version;
    return takeLines(known, result.bytes);
  }

  /** Gives each once. With `all`, those of the files that still exist too. */
  takeCutLines(all: boolean): Buffer[] {
    if (all) for (const file of this.files.values()) this.forget(file);
    return this.cutLines.splice(0).filter((line) => line.length > 0);
  }

  private async isNewestAmong(listing: readonly ListedFile[]): Promise<boolean> {
    const listed = listing.find(({ inode }) => inode === this.newest?.inode);
    return listed !== undefined && (await readListed(listed, this.newest))?.isKnown !== false;
  }

  private add({ path, inode }: ListedFile, previousExists: boolean): Buffer | "restart" {
    const replaced = this.files.get(inode);
    if (replaced) this.forget(replaced);
    const previous = this.newest;
    this.newest = { inode, head: NO_BYTES, offset: 0, partialLine: NO_BYTES, previous };
    this.files.set(inode, this.newest);
    if (!previous || previousExists) return NO_BYTES;
    if (basename(path) === basename(this.log)) return "restart";
    this.warn(
      `${this.log} rotated faster than it was read, so lines before ${basename(path)} may be missing.`,
    );
    return NO_BYTES;
  }

  private forget(file: FollowedFile): void {
    this.files.delete(file.inode);
    this.cutLines.push(file.partialLine);
    file.partialLine = NO_BYTES;
  }
}

export function rotatingFeed(log: string, warn: (message: string) => void): Feed {
  const reader = new RotationReader(log, warn);
  let ended = false;

  async function* untilRestart(stop: AbortSignal): AsyncGenerator<Uint8Array> {
    for (let result: Buffer | string = NO_BYTES; !ended && result !== "restart"; ) {
      const stopping = stop.aborted;
      result = await reader.read();
      ended = stopping && result === "idle";
      const cutLines = reader.takeCutLines(ended);
      // The very last line stays without its newline, by which an importer knows that it may be cut.
      const last = ended || result === "restart" ? cutLines.pop() : undefined;
      for (const line of cutLines) yield Buffer.concat([line, Buffer.of(NEWLINE)]);
      if (last) yield last;
      if (typeof result !== "string" && result.length > 0) yield result;
      if (result === "idle" && !ended) await sleep(POLL_MS);
    }
  }

  return {
    input: { kind: "file", name: basename(log) },
    async *parts(stop) {
      while (!ended) yield untilRestart(stop);
    },
  };
}
