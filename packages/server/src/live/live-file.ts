import { ftruncateSync, writeFileSync } from "node:fs";
import { type FileHandle, open, rm } from "node:fs/promises";
import { InputError, isGeometry, type Manifest, messageOf, type WorldEvent } from "@dreamscope/core";
import { createWriter, openRecording, type Writer, type WriterOptions } from "@dreamscope/recording";

const CAUSES: Record<string, string> = {
  EEXIST: "it exists already, and a live session overwrites nothing",
  ENOENT: "its folder does not exist",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
};

const unwritable = (error: unknown, file: string): InputError =>
  new InputError(
    `cannot be written: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}`,
    {
      file,
    },
  );

/** A recording that is written as its events come, and can be read meanwhile. */
export class LiveFile {
  size = 0;
  /** How many events the file is known to hold, counted as `dreamscope info` counts them. */
  events = 0;
  /** Set once a write has failed. Nothing is written after the hole. */
  failure: InputError | undefined;
  /** What the recording says of itself until it is finished. It can change up to the first event. */
  opening: WriterOptions = {};
  private writer: Writer | undefined;
  private added = 0;
  private held: WorldEvent[] = [];

  private constructor(
    readonly path: string,
    private readonly file: FileHandle,
  ) {}

  static async create(path: string): Promise<LiveFile> {
    try {
      return new LiveFile(path, await open(path, "wx+"));
    } catch (error) {
      throw unwritable(error, path);
    }
  }

  readonly add = (event: WorldEvent): void => {
    this.added++;
    if (this.writer) this.writer.add(event);
    else this.held.push(event);
  };

  readonly drain = async (): Promise<void> => {
    if (!this.writer && !this.held.every(isGeometry)) await this.begin();
    await this.writer?.drain();
  };

  readonly read = async (offset: number, length: number): Promise<Uint8Array> => {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(length), 0, length, offset);
    return buffer.subarray(0, bytesRead);
  };

  async flush(): Promise<void> {
    if (!this.writer) return;
    const { added } = this;
    await this.writer.flush();
    this.events = added;
  }

  /** Without a manifest it stays unfinished, and opens as a crashed run does. */
  async finish(manifest: Manifest | undefined): Promise<void> {
    try {
      await this.drain();
      await this.flush();
      if (manifest) await this.writer?.finish({ ...manifest, liveSession: this.opening.liveSession });
    } finally {
      if (this.failure) this.events = await this.countOnDisk();
    }
    await this.file.datasync().catch((error: unknown) => Promise.reject(unwritable(error, this.path)));
  }

  /** A session to which nothing came leaves no file. */
  async close(): Promise<void> {
    await this.file.close();
    if (this.events === 0) await rm(this.path, { force: true });
  }

  private async begin(): Promise<void> {
    this.writer = await createWriter({ write: (bytes) => this.write(bytes) }, this.opening);
    for (const event of this.held.splice(0)) this.writer.add(event);
    await this.flush();
  }

  /** The writer also writes between flushes, so after a failure only the file can say what it holds. */
  private async countOnDisk(): Promise<number> {
    const source = { name: this.path, size: async () => this.size, read: this.read };
    return openRecording(source).then(
      ({ eventCount }) => eventCount,
      () => this.events,
    );
  }

  /** Synchronous, so that a kill loses nothing that was queued in this process. */
  private write(bytes: Uint8Array): void {
    try {
      writeFileSync(this.file.fd, bytes);
      this.size += bytes.length;
    } catch (error) {
      this.failure = unwritable(error, this.path);
      this.dropPartialWrite();
      throw this.failure;
    }
  }

  private dropPartialWrite(): void {
    try {
      ftruncateSync(this.file.fd, this.size);
    } catch {
      // A reader passes over half a chunk at the end.
    }
  }
}
