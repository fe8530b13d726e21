import type { WorldEvent } from "@dreamscope/core";
import type { Content } from "../container/chunk";
import type { Message } from "../container/chunk-writer";
import { ByteWriter } from "../packing/bytes";
import { EventPacker, type Packing } from "../packing/event-packing";
import { Buckets, lengthOf } from "../summaries/buckets";

/** With these in each label, a timeline of any width reads at most a chunk for every 64 of its pixels. */
const ACTIVITY_BINS = 64;

/** MCAP spends 47 bytes on each message, more than a quiet frame holds, so such frames share one. */
const LEAST_MESSAGE_BYTES = 1024;

/** Packs the events of one chunk, in messages of whole frames, and notes what its label says of them. */
export class ChunkPacker {
  events = 0;
  private readonly out: ByteWriter;
  private readonly packer: EventPacker;
  private readonly frames: { frame: number; offset: number; ordinal: number }[] = [];
  private lastFrame = -1;
  private times: [number, number] | undefined;

  constructor(packing: Packing, capacity?: number) {
    this.out = new ByteWriter(capacity);
    this.packer = new EventPacker(packing, this.out);
  }

  get bytes(): number {
    return this.out.length;
  }

  /** `frame` is the message's, which for a keyframe or geometry is not the event's own. */
  add(event: WorldEvent, frame: number): void {
    if (frame !== this.lastFrame) this.frames.push({ frame, offset: this.out.length, ordinal: this.events });
    this.lastFrame = frame;
    this.packer.add(event);
    this.events++;
    const { time } = event;
    if (time === undefined || !Number.isFinite(time)) return;
    this.times ??= [time, time];
    this.times[1] = time;
  }

  messages(): Message[] {
    const { written } = this.out;
    let due = 0;
    const starts = this.frames.filter(({ offset }) => {
      if (offset < due) return false;
      due = offset + LEAST_MESSAGE_BYTES;
      return true;
    });
    return starts.map(({ frame, offset }, index) => ({
      frame,
      data: written.subarray(offset, starts[index + 1]?.offset),
    }));
  }

  content(kind: "events" | "geometry", first: number): Content {
    const range = { from: this.frames[0]?.frame ?? 0, to: Math.max(0, this.lastFrame) };
    const content = { kind, ...range, first, events: this.events };
    const types = this.packer.counts();
    if (kind === "geometry") return { ...content, types };
    const bins = new Buckets(range, Math.min(ACTIVITY_BINS, lengthOf(range)));
    const activity = new Array<number>(bins.count).fill(0);
    this.frames.forEach(({ frame, ordinal }, index) => {
      const bin = bins.of(frame);
      activity[bin] = (activity[bin] ?? 0) + (this.frames[index + 1]?.ordinal ?? this.events) - ordinal;
    });
    return { ...content, types, activity, times: this.times };
  }
}
