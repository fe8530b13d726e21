// Decides where chunks, keyframes and summaries go. All are spaced by work done and never by frames or time,
// so idle stretches cost nothing, a big world pays the same share as a small one, and the bytes repeat exactly.
import {
  createWorld,
  enforceLimit,
  InputError,
  isGeometry,
  keyframeEvents,
  LIMITS,
  type Manifest,
  manifestSchema,
  type WorldEvent,
} from "@dreamscope/core";
import type { Content } from "../container/chunk";
import type { ChunkWriter } from "../container/chunk-writer";
import { toJsonBytes } from "../packing/bytes";
import type { Packing } from "../packing/event-packing";
import { DirectoryBuilder } from "../summaries/directory";
import { MARKS } from "../summaries/marks";
import { SPANS } from "../summaries/spans";
import { Summariser } from "../summaries/summariser";
import { packTracks, type TrackPart } from "../summaries/tracks";
import { ChunkPacker } from "./chunk-packer";
import { oldestLayoutFor } from "./released-layouts";

export interface Spacing {
  /** A chunk ends with the first frame that takes it past either. */
  readonly chunkBytes: number;
  readonly chunkEvents: number;
  /** The least number of events between keyframes, and between summaries. */
  readonly keyframeEvents: number;
  readonly summaryEvents: number;
  /** Events between keyframes for each event in one. More makes the file smaller and a seek slower. */
  readonly keyframeRatio: number;
}

export const SPACING: Spacing = {
  chunkBytes: 256 * 1024,
  chunkEvents: 16_384,
  keyframeEvents: 4096,
  summaryEvents: 400_000,
  keyframeRatio: 2,
};
/**
 * The model gives two events for each moving body in each frame. They are the quickest to replay, and keyframes
 * spaced by their number alone would take as much room as they do, so one counts as this share of an event.
 */
const MODELLED_TICK_WEIGHT = 0.25;
/** A single frame this many times the size of a chunk is split. */
const OVERSIZE = 4;
/** Events between directories for each row in one, which only an unfinished file needs before its end. */
const EVENTS_A_DIRECTORY_ROW = 200;
/** A summary also ends when it holds this many entities, to bound the writer's memory. */
const SUMMARY_ENTITIES = 20_000;

export class Recorder {
  private chunk: ChunkPacker;
  private geometry: ChunkPacker;
  private readonly summariser = new Summariser(createWorld());
  private readonly directory = new DirectoryBuilder();
  private frame = -1;
  /** Events in closed chunks, and that count when each of the others was last written or is next due. */
  private written = 0;
  private keyframeDue: number;
  /** How many fewer events the open chunk counts as, for its modelled ticks. */
  private discount = 0;
  private lastSummary = { first: 0, from: 0 };
  private lastDirectory = 0;
  private measuresUsed = 0;

  constructor(
    private readonly writer: ChunkWriter,
    private readonly packing: Packing,
    private readonly spacing: Spacing,
  ) {
    this.chunk = new ChunkPacker(packing);
    this.geometry = new ChunkPacker(packing);
    this.keyframeDue = spacing.keyframeEvents;
  }

  add(event: WorldEvent): void {
    const { type, frame } = event;
    const isTick = type === "body" || type === "step";
    if (!isTick && isGeometry(event)) {
      this.geometry.add(event, 0);
      if (this.isFull(this.geometry, 1)) this.closeGeometry();
      return;
    }
    if (frame !== this.frame || frame < 0) this.startFrame(frame);
    else if (this.isFull(this.chunk, OVERSIZE * this.chunkStretch())) this.closeChunk();
    if (isTick && event.provenance === "modelled") {
      this.keyframeDue += 1 - MODELLED_TICK_WEIGHT;
      this.discount += 1 - MODELLED_TICK_WEIGHT;
    }
    this.directory.add(event);
    this.chunk.add(event, this.frame);
    this.summariser.add(event);
  }

  flush(): void {
    this.closeGeometry();
    this.closeChunk();
  }

  finish(manifest: Manifest): string {
    enforceLimit("frames", manifest.frames - 1);
    this.flush();
    if (this.written > this.lastSummary.first) this.writeSummary();
    if (this.written > this.lastDirectory) this.writeDirectory();
    return this.writer.close(
      manifestSchema.parse({ ...manifest, frames: Math.max(manifest.frames, this.frame + 1) }),
      oldestLayoutFor(this.packing, this.measuresUsed),
    );
  }

  private isFull(chunk: ChunkPacker, times: number): boolean {
    return chunk.bytes >= this.spacing.chunkBytes * times || chunk.events >= this.spacing.chunkEvents * times;
  }

  /** Each chunk starts every body afresh, so a town needs more than a few frames in one. */
  private chunkStretch(): number {
    return this.discount === 0 ? 1 : this.chunk.events / (this.chunk.events - this.discount);
  }

  private startFrame(frame: number): void {
    enforceLimit("frames", frame);
    if (!Number.isInteger(frame) || frame < Math.max(0, this.frame)) {
      throw new InputError(
        `frame ${frame} cannot follow frame ${Math.max(0, this.frame)}: frames never go down`,
      );
    }
    // After a flush in mid-frame, the rest of the frame is closed early to make room for what is due.
    const overdue = this.written >= this.keyframeDue || this.isSummaryDue();
    if (overdue || this.isFull(this.chunk, this.chunkStretch())) {
      this.closeChunk();
      if (this.written >= this.keyframeDue) this.writeKeyframe();
      if (this.isSummaryDue()) this.writeSummary();
    }
    this.frame = frame;
  }

  private isSummaryDue(): boolean {
    const crowded = this.summariser.series.size >= SUMMARY_ENTITIES || this.summariser.isFull;
    return crowded || this.written - this.lastSummary.first >= this.spacing.summaryEvents;
  }

  private closeChunk(): void {
    const { chunk } = this;
    if (chunk.events === 0) return;
    this.writer.add(chunk.content("events", this.written), chunk.messages());
    this.written += chunk.events;
    this.discount = 0;
    // The next is likely to be about as large.
    this.chunk = new ChunkPacker(this.packing, chunk.bytes + (chunk.bytes >> 2));
  }

  private closeGeometry(): void {
    const { geometry } = this;
    if (geometry.events === 0) return;
    this.writer.add(geometry.content("geometry", 0), geometry.messages());
    this.geometry = new ChunkPacker(this.packing);
  }

  private writeKeyframe(): void {
    const events = keyframeEvents(this.summariser.world);
    this.keyframeDue =
      this.written + Math.max(this.spacing.keyframeEvents, events.length * this.spacing.keyframeRatio);
    if (events.length > LIMITS.packedEvents.most) return;
    const keyframe = new ChunkPacker(this.packing);
    const from = this.frame + 1;
    for (const event of events) keyframe.add(event, from);
    const messages = events.length > 0 ? keyframe.messages() : [{ frame: from, data: new Uint8Array() }];
    this.writer.add(
      { kind: "keyframe", from, to: from, first: this.written, events: events.length },
      messages,
    );
  }

  private writeSummary(): void {
    const { summariser } = this;
    const { first, from } = this.lastSummary;
    const write = (kind: Content["kind"], parts: TrackPart[]) => {
      for (const { guids, data } of parts) {
        this.writer.add({ kind, from, to: this.frame, first, events: this.written - first, guids }, [
          { frame: from, data },
        ]);
      }
    };
    summariser.measure();
    write("lanes", packTracks(summariser.lanes, MARKS));
    write("series", packTracks(summariser.series, SPANS));
    for (const guid of summariser.series.guids())
      this.measuresUsed = Math.max(this.measuresUsed, summariser.series.trackCount(guid));
    summariser.clear();
    this.lastSummary = { first: this.written, from: this.frame + 1 };
    if (this.written - this.lastDirectory >= this.directory.weight * EVENTS_A_DIRECTORY_ROW)
      this.writeDirectory();
  }

  private writeDirectory(): void {
    const content: Content = { kind: "directory", from: 0, to: this.frame, first: 0, events: this.written };
    this.writer.add(content, [{ frame: this.frame, data: toJsonBytes(this.directory.stored()) }]);
    this.lastDirectory = this.written;
  }
}
