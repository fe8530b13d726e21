import { enforceLimit, type FrameRange, InputError, LIMITS, type WorldEvent } from "@dreamscope/core";
import type { Contents } from "../container/contents";
import { endOf, MESSAGE_HEAD, type Piece, RECORD_HEAD } from "../container/piece";
import { ByteReader, malformed, viewOf } from "../packing/bytes";
import { compilePacking, EventUnpacker, type Packing } from "../packing/event-packing";
import { GapError, gapAt } from "./gaps";
import { Recent } from "./recent";
import { countWhile } from "./search";

/** A keyframe and its stretch of a large world, twice over: about 40 MB. */
const CACHED_EVENTS = 160_000;

/** Names the file in an error from the packing, which does not know it. */
function naming<Result>(where: InputError["where"], task: () => Result): Result {
  try {
    return task();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.reason, where) : error;
  }
}

/** Unpacks a chunk's messages only as far as they are asked for. */
export class OpenChunk {
  /** Those unpacked so far. */
  private events: WorldEvent[] = [];
  private unpacked = 0;
  private lastFrame: number;
  private failure: unknown;
  private readonly input: ByteReader;
  private readonly unpacker: EventUnpacker;

  constructor(
    private readonly piece: Piece,
    private readonly records: Uint8Array,
    packing: Packing,
    private readonly file: string,
  ) {
    this.input = new ByteReader(records);
    this.unpacker = new EventUnpacker(packing, this.input);
    this.lastFrame = piece.content.from - 1;
  }

  /** At least its first `count` events. */
  upTo(count = this.piece.content.events): readonly WorldEvent[] {
    return this.unpackWhile(() => this.events.length < count);
  }

  /** At least its events up to the end of `frame`. */
  through(frame: number): readonly WorldEvent[] {
    return this.unpackWhile(() => this.nextFrame() <= frame);
  }

  /** Hands over about `count` further events and forgets them, for a reader that passes only once. */
  take(count: number): readonly WorldEvent[] {
    const events = this.upTo(count);
    this.events = [];
    return events;
  }

  private nextFrame(): number {
    if (this.input.remaining < MESSAGE_HEAD) throw malformed("it ends early");
    return viewOf(this.records).getUint32(this.input.offset + RECORD_HEAD + 2, true);
  }

  private unpackWhile(wanted: () => boolean): readonly WorldEvent[] {
    if (this.failure) throw this.failure;
    try {
      naming({ file: this.file, place: `byte ${this.piece.offset}` }, () => {
        while (this.unpacked < this.piece.content.events && wanted()) this.unpackMessage();
      });
    } catch (error) {
      this.failure = error;
      throw error;
    }
    return this.events;
  }

  private unpackMessage(): void {
    const { input, unpacker, events } = this;
    const { kind, to, events: total } = this.piece.content;
    const frame = this.nextFrame();
    const timed = kind === "events";
    if (timed && (frame <= this.lastFrame || frame > to)) throw malformed("its frames are out of order");
    this.lastFrame = frame;
    const end = input.offset + RECORD_HEAD + viewOf(this.records).getUint32(input.offset + 1, true);
    input.offset += MESSAGE_HEAD;
    while (input.offset < end) {
      const event = unpacker.next();
      if (++this.unpacked > total) throw malformed("it holds more events than it says");
      if (timed && event.frame !== frame) throw malformed("an event is in the wrong frame");
      events.push(event);
    }
  }
}

/** The packed pieces of a file, addressed by frame or by ordinal: an event's position among all timed events. */
export class Chunks {
  private readonly packing: Packing;
  private readonly cache = new Recent(
    CACHED_EVENTS,
    (piece: Piece) => piece.content.events + piece.size / 64,
    (piece) => this.open(piece),
  );

  constructor(readonly contents: Contents) {
    const { layout } = contents.opening;
    this.packing = naming({ file: contents.name }, () => compilePacking(layout));
  }

  /** Undefined for a damaged piece. */
  async open(piece: Piece): Promise<OpenChunk | undefined> {
    const file = this.contents.name;
    const records = await this.contents.load(piece);
    if (records) enforceLimit("packedEvents", piece.content.events, { file });
    return records && new OpenChunk(piece, records, this.packing, file);
  }

  cached(piece: Piece): Promise<OpenChunk | undefined> {
    return this.cache.get(piece);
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

  /** How many events lie in frames up to `frame`. Rejects with a `GapError` within a damaged chunk. */
  async ordinalAfter(frame: number): Promise<number> {
    const pieces = this.contents.of("events");
    const piece = pieces[countWhile(pieces, ({ content }) => content.to <= frame)];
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
