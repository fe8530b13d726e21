import { enforceLimit, InputError, type Manifest } from "@dreamscope/core";
import {
  type Chunk,
  type ChunkKind,
  type Closing,
  closingSchema,
  endOf,
  type Opening,
  openingSchema,
  parseDocument,
  recordingId,
} from "./chunk";
import type { ChunkReader } from "./chunk-reader";
import type { Hashes } from "./hashes";

const bytes = (count: number): string => count.toLocaleString("en-US");

/** The index of a file: from its closing chunk if it has one, else from a scan that goes on as it grows. */
export class Contents {
  id: string | null = null;
  /** Chunks that failed their hash, and stand-ins for chunks whose labels a scan could not find. */
  readonly damaged = new Set<Chunk>();
  private opened: Opening | undefined;
  private closing: Closing | undefined;
  private readonly byKind = new Map<ChunkKind, Chunk[]>();
  private indexedSize = 0;
  private scannedTo = 0;
  private skippedBytes = false;
  /** Where MCAP's footer ends. */
  private end: number | undefined;

  constructor(
    readonly reader: ChunkReader,
    private readonly hashes: Hashes,
  ) {}

  get opening(): Opening {
    if (this.opened) return this.opened;
    throw new InputError("the recording is cut or damaged before its first event", { file: this.name });
  }

  get name(): string {
    return this.reader.source.name;
  }

  get frames(): number {
    const held = (this.of("events").at(-1)?.content.to ?? -1) + 1;
    return Math.max(held, this.closing?.manifest.frames ?? 0);
  }

  /** Events, geometry aside. */
  get timedEvents(): number {
    const last = this.of("events").at(-1);
    return last ? endOf(last) : 0;
  }

  get manifest(): Manifest {
    if (this.closing) return this.closing.manifest;
    const { title, frameRate, liveSession, client } = this.opening;
    const lastTime = this.of("events").findLast(({ content }) => content.times)?.content.times?.[1] ?? null;
    const durationSeconds = lastTime ?? (frameRate && Math.max(0, this.frames - 1) / frameRate);
    return {
      title,
      frameRate,
      frames: this.frames,
      durationSeconds,
      sources: [],
      options: client ? { client } : {},
      ...(liveSession && { liveSession }),
      assumptions: [],
      warnings: [],
    };
  }

  /** In file order. The list grows in place until the file is finished. */
  of(kind: ChunkKind): Chunk[] {
    const chunks = this.byKind.get(kind) ?? [];
    this.byKind.set(kind, chunks);
    return chunks;
  }

  /** The uncompressed chunk, or undefined after noting that it is damaged. */
  async load(chunk: Chunk): Promise<Uint8Array | undefined> {
    const records = this.damaged.has(chunk) ? undefined : await this.reader.load(chunk);
    if (!records) this.damaged.add(chunk);
    return records;
  }

  /** Reads what the file has gained, and says whether it had. After a failed read, it can be called again. */
  async refresh(): Promise<boolean> {
    await this.reader.measure();
    if (this.reader.size === this.indexedSize) return false;
    await this.update();
    this.indexedSize = this.reader.size;
    return true;
  }

  /** What is wrong with how the file ends. A file that is still being written is not cut short. */
  endWarnings(growing: boolean): string[] {
    const { size } = this.reader;
    const skipped = this.skippedBytes ? ["Parts of the file were unreadable or out of place."] : [];
    if (this.closing && this.end !== undefined && this.end < size) {
      return [
        ...skipped,
        `The recording stops at byte ${bytes(this.end)}; the ${bytes(size - this.end)} bytes after it were ignored.`,
      ];
    }
    if (growing || (this.closing && this.end !== undefined)) return skipped;
    const stop = `It stops at byte ${bytes(this.scannedTo)} of ${bytes(size)}`;
    if (this.closing)
      return [...skipped, `The end of the file is cut or has junk, but no event is lost. ${stop}.`];
    const kept = this.frames > 0 ? `after frame ${this.frames - 1}` : "before its first frame";
    return [...skipped, `The recording is cut short or was never finished. ${stop}, ${kept}.`];
  }

  private async update(): Promise<void> {
    const footer = await this.reader.findFooter();
    this.end ??= footer?.end;
    if (this.closing) return;
    const chunk = footer && (await this.reader.findClosing(footer.summaryStart));
    if (!(chunk && (await this.close(chunk)))) await this.scan();
  }

  private async scan(): Promise<void> {
    while (!this.closing) {
      const chunk = await this.reader.nextChunk(this.scannedTo);
      if (!chunk || chunk.offset + chunk.length > this.reader.size) return;
      if (chunk.content.kind === "closing") await this.closeScan(chunk);
      else if (chunk.content.kind !== "opening") this.list(chunk);
      else if (!this.opened) this.opened = await this.readOpening(chunk);
      this.scannedTo = chunk.offset + chunk.length;
    }
  }

  private async readOpening(chunk: Chunk): Promise<Opening | undefined> {
    const records = await this.reader.load(chunk);
    return records && parseDocument(openingSchema, records, this.name);
  }

  /** Bytes may have been lost or gained on the way, so the scan's offsets beat the listed ones. */
  private async closeScan(chunk: Chunk): Promise<void> {
    const found = new Map([...this.byKind.values()].flat().map(({ sha256, offset }) => [sha256, offset]));
    await this.close(chunk, found);
  }

  private async close(chunk: Chunk, offsets?: Map<string, number>): Promise<boolean> {
    const records = await this.reader.load(chunk);
    if (!records) return false;
    const closing = parseDocument(closingSchema, records, this.name);
    enforceLimit("frames", closing.manifest.frames - 1, { file: this.name });
    this.byKind.clear();
    this.damaged.clear();
    for (const listed of closing.pieces) {
      const offset = offsets?.get(listed.sha256) ?? listed.offset;
      this.skippedBytes ||= offset !== listed.offset;
      this.list({ ...listed, offset });
    }
    this.opened = closing.opening;
    this.closing = closing;
    this.id = recordingId(closing, this.hashes);
    return true;
  }

  private list(chunk: Chunk): void {
    const { kind, first, from, to } = chunk.content;
    if (kind === "events" || kind === "keyframe") {
      const lastFrame = this.of("events").at(-1)?.content.to ?? 0;
      if (first < this.timedEvents || from < lastFrame || to < from) {
        this.skippedBytes = true;
        return;
      }
      if (first > this.timedEvents) this.listLost(chunk, lastFrame);
    }
    this.of(kind).push(chunk);
  }

  /** The events before `next` do not add up, so a chunk is missing. It may share a frame with each neighbour. */
  private listLost(next: Chunk, from: number): void {
    const first = this.timedEvents;
    const to = Math.max(from, next.content.from - (next.content.kind === "keyframe" ? 1 : 0));
    const content = { kind: "events" as const, from, to, first, events: next.content.first - first };
    const lost: Chunk = {
      content,
      sha256: "",
      size: 0,
      compressedSize: 0,
      length: 0,
      offset: this.scannedTo,
    };
    this.of("events").push(lost);
    this.damaged.add(lost);
  }
}
