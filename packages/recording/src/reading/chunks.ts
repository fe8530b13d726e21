import { enforceLimit, type FrameRange, InputError, LIMITS, viewOf, type WorldEvent } from "@dreamscope/core";
import type { Contents } from "../container/contents";
import { endOf, MESSAGE_HEAD, type Piece, RECORD_HEAD } from "../container/piece";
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
    private readonly piece: Piece,
    records: Uint8Array,
    packing: Packing,
    private readonly file: string,
  ) {
    this.input = new ByteReader(records);
    this.unpacker = new EventUnpacker(packing, this.input);
    this.left = piece.content.events;
    this.frame = piece.content.from;
  }

  /** At least its first `count` events. */
  upTo(count = this.piece.content.events): readonly WorldEvent[] {
    return this.unpack(count, LIMITS.frames.most);
  }

  /** At least its events up to the end of `frame`. */
  through(frame: number): readonly WorldEvent[] {
    return this.unpack(this.piece.content.events, frame);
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
      naming({ file: this.file, place: `byte ${this.piece.offset}` }, () => this.unpackMore(most, frame));
    } catch (error) {
      this.failure = error;
      throw error;
    }
    return this.events;
  }

  private unpackMore(most: number, frame: number): void {
    const { input, unpacker, events } = this;
    if (!unpacker) return;
    const { kind, to } = this.piece.content;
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

/** The packed pieces of a file, addressed by frame or by ordinal: an event's position among all timed events. */
export class Chunks {
  private readonly packing: Packing;
  private readonly packed = createLoadCache(
    CACHED_BYTES,
    (piece: Piece) => piece.size,
    (piece) => this.contents.load(piece),
  );
  private readonly unpacked = createLoadCache(
    CACHED_EVENTS,
    (piece: Piece) => piece.content.events + piece.size / 64,
    async (piece) => this.chunkOf(piece, await this.packed.get(piece)),
  );

  constructor(readonly contents: Contents) {
    const { layout } = contents.opening;
    this.packing = naming({ file: contents.name }, () => compilePacking(layout));
  }

  /** Undefined for a damaged piece. */
  async open(piece: Piece): Promise<OpenChunk | undefined> {
    return this.chunkOf(piece, await this.contents.load(piece));
  }

  private chunkOf(piece: Piece, records: Uint8Array | undefined): OpenChunk | undefined {
    const file = this.contents.name;
    if (records) enforceLimit("packedEvents", piece.content.events, { file });
    return records && new OpenChunk(piece, records, this.packing, file);
  }

  cached(piece: Piece): Promise<OpenChunk | undefined> {
    return this.unpacked.get(piece);
  }

  /**
   * Starts to load the pieces, and lets go of the events of all others. Events that are dropped while they are
   * young are never copied by the collector.
   */
  turnTo(pieces: readonly Piece[]): void {
    this.unpacked.keepOnly(pieces);
    // A failure is reported to whoever asks for the piece.
    for (const piece of pieces) this.packed.get(piece).catch(() => undefined);
  }

  overlapping({ from = 0, to = LIMITS.frames.most }: Partial<FrameRange>): Piece[] {
    const pieces = this.contents.of("events");
    const first = countWhile(pieces, ({ content }) => content.to < from);
    return pieces.slice(
      first,
      countWhile(pieces, ({ content }) => content.from <= to),
    );
  }

  /** The pieces that hold the ordinals from `start` up to `end`. */
  between(start: number, end: number): Piece[] {
    if (start >= end) return [];
    const pieces = this.contents.of("events");
    const first = countWhile(pieces, (piece) => endOf(piece) <= start);
    return pieces.slice(
      first,
      countWhile(pieces, ({ content }) => content.first < end),
    );
  }

  /** The first piece that goes on past `frame`. */
  pieceAfter(frame: number): Piece | undefined {
    const pieces = this.contents.of("events");
    return pieces[countWhile(pieces, ({ content }) => content.to <= frame)];
  }

  /** How many events lie in frames up to `frame`. Rejects with a `GapError` within a damaged chunk. */
  async ordinalAfter(frame: number): Promise<number> {
    const piece = this.pieceAfter(frame);
    if (!piece) return this.contents.timedEvents;
    if (piece.content.from > frame) return piece.content.first;
    const events = (await this.cached(piece))?.through(frame);
    if (!events) throw new GapError(gapAt(piece, this.contents), this.contents.name);
    return piece.content.first + countWhile(events, (event) => event.frame <= frame);
  }
}

export function eventsWithin(events: readonly WorldEvent[], from: number, to: number): WorldEvent[] {
  return events.slice(
    countWhile(events, ({ frame }) => frame < from),
    countWhile(events, ({ frame }) => frame <= to),
  );
}
