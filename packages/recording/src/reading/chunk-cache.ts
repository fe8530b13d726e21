import { enforceLimit, type FrameRange, InputError, LIMITS, viewOf, type WorldEvent } from "@dreamscope/core";
import { type Chunk, endOf, MESSAGE_HEAD, RECORD_HEAD } from "../container/chunk";
import type { Contents } from "../container/contents";
import { ByteReader, malformed } from "../packing/bytes";
import { compilePacking, EventUnpacker, type Packing } from "../packing/event-packing";
import { GapError, gapAt } from "./gaps";
import { createLoadCache } from "./load-cache";
import { countWhile } from "./search";

/** A keyframe and its stretch of a large world, twice over: about 80 MB. */
const CACHED_EVENTS = 160_000;
/** Packed events cost the collector nothing, so they are kept for longer than the events built from them. */
const CACHED_BYTES = 8 * 1024 * 1024;

/** Names the file in an error from the packing, which does not know it. */
function naming<Result>(where: InputError["where"], task: () => Result): Result {
  try {
    return task();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.reason, where) : error;
  }
}

/** Unpacks a chunk's messages only as far as they are asked for. */
class OpenChunk {
  /** Those unpacked so far. */
  private events: WorldEvent[] = [];
  private left: number;
  private frame: number;
  private messageEnd = 0;
  private failure: unknown;
  private readonly input: ByteReader;
  /** It holds a row for each entity, so it is let go after the last event. */
  private unpacker: EventUnpacker | undefined;

  constructor(
    private readonly chunk: Chunk,
    records: Uint8Array,
    packing: Packing,
    private readonly file: string,
  ) {
    this.input = new ByteReader(records);
    this.unpacker = new EventUnpacker(packing, this.input);
    this.left = chunk.content.events;
    this.frame = chunk.content.from;
  }

  /** At least its first `count` events. */
  upTo(count = this.chunk.content.events): readonly WorldEvent[] {
    return this.unpack(count, LIMITS.frames.most);
  }

  /** At least its events up to the end of `frame`. */
  through(frame: number): readonly WorldEvent[] {
    return this.unpack(this.chunk.content.events, frame);
  }

  /** Hands over up to `count` further events and forgets them, for a reader that passes only once. */
  take(count: number): readonly WorldEvent[] {
    const events = this.upTo(count);
    this.events = [];
    return events;
  }

  /** Stops when it holds `count` events, or one after `frame`. */
  private unpack(count: number, frame: number): readonly WorldEvent[] {
    if (this.failure) throw this.failure;
    try {
      const most = Math.min(count - this.events.length, this.left);
      naming({ file: this.file, place: `byte ${this.chunk.offset}` }, () => this.unpackMore(most, frame));
    } catch (error) {
      this.failure = error;
      throw error;
    }
    return this.events;
  }

  private unpackMore(most: number, frame: number): void {
    const { input, unpacker, events } = this;
    if (!unpacker) return;
    const { kind, to } = this.chunk.content;
    const timed = kind === "events";
    for (let done = 0; done < most && this.frame <= frame; done++) {
      if (input.offset >= this.messageEnd) this.startMessage();
      events.push(unpacker.next());
      this.left--;
      if (!timed) continue;
      if (!(unpacker.frame >= this.frame && unpacker.frame <= to))
        throw malformed("its frames are out of order");
      this.frame = unpacker.frame;
    }
    if (most <= 0 || this.left > 0) return;
    if (input.remaining > 0) throw malformed("it holds more events than it says");
    this.unpacker = undefined;
  }

  private startMessage(): void {
    const start = this.input.offset;
    this.messageEnd = start + RECORD_HEAD + viewOf(this.input.bytes(MESSAGE_HEAD)).getUint32(1, true);
  }
}

/** The packed chunks of a file, addressed by frame or by ordinal: an event's position among all timed events. */
export class ChunkCache {
  private readonly packing: Packing;
  private readonly packed = createLoadCache(
    CACHED_BYTES,
    (chunk: Chunk) => chunk.size,
    (chunk) => this.contents.load(chunk),
  );
  private readonly unpacked = createLoadCache(
    CACHED_EVENTS,
    (chunk: Chunk) => chunk.content.events + chunk.size / 64,
    async (chunk) => this.openChunkOf(chunk, await this.packed.get(chunk)),
  );

  constructor(readonly contents: Contents) {
    const { layout } = contents.opening;
    this.packing = naming({ file: contents.name }, () => compilePacking(layout));
  }

  /** Undefined for a damaged chunk. */
  async open(chunk: Chunk): Promise<OpenChunk | undefined> {
    return this.openChunkOf(chunk, await this.contents.load(chunk));
  }

  private openChunkOf(chunk: Chunk, records: Uint8Array | undefined): OpenChunk | undefined {
    const file = this.contents.name;
    if (records) enforceLimit("packedEvents", chunk.content.events, { file });
    return records && new OpenChunk(chunk, records, this.packing, file);
  }

  cached(chunk: Chunk): Promise<OpenChunk | undefined> {
    return this.unpacked.get(chunk);
  }

  /**
   * Starts to load the chunks, and lets go of the events of all others. Events that are dropped while they are
   * young are never copied by the collector.
   */
  turnTo(chunks: readonly Chunk[]): void {
    this.unpacked.keepOnly(chunks);
    // A failure is reported to whoever asks for the chunk.
    for (const chunk of chunks) this.packed.get(chunk).catch(() => undefined);
  }

  overlapping({ from = 0, to = LIMITS.frames.most }: Partial<FrameRange>): Chunk[] {
    const chunks = this.contents.of("events");
    const first = countWhile(chunks, ({ content }) => content.to < from);
    return chunks.slice(
      first,
      countWhile(chunks, ({ content }) => content.from <= to),
    );
  }

  /** The chunks that hold the ordinals from `start` up to `end`. */
  between(start: number, end: number): Chunk[] {
    if (start >= end) return [];
    const chunks = this.contents.of("events");
    const first = countWhile(chunks, (chunk) => endOf(chunk) <= start);
    return chunks.slice(
      first,
      countWhile(chunks, ({ content }) => content.first < end),
    );
  }

  /** The first chunk that goes on past `frame`. */
  chunkAfter(frame: number): Chunk | undefined {
    const chunks = this.contents.of("events");
    return chunks[countWhile(chunks, ({ content }) => content.to <= frame)];
  }

  /** How many events lie in frames up to `frame`. Rejects with a `GapError` within a damaged chunk. */
  async ordinalAfter(frame: number): Promise<number> {
    const chunk = this.chunkAfter(frame);
    if (!chunk) return this.contents.timedEvents;
    if (chunk.content.from > frame) return chunk.content.first;
    const events = (await this.cached(chunk))?.through(frame);
    if (!events) throw new GapError(gapAt(chunk, this.contents), this.contents.name);
    return chunk.content.first + countWhile(events, (event) => event.frame <= frame);
  }
}

export function eventsWithin(events: readonly WorldEvent[], from: number, to: number): WorldEvent[] {
  return events.slice(
    countWhile(events, ({ frame }) => frame < from),
    countWhile(events, ({ frame }) => frame <= to),
  );
}
