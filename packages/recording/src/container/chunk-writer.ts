// MCAP's own writer is asynchronous and decides where chunks end, so this one builds on its record builders.
import { enforceLimit, FRAMES_PER_SECOND, joinBytes } from "@dreamscope/core";
import { McapChunkBuilder, McapRecordBuilder, type McapTypes, Opcode } from "@mcap/core";
import { toJsonBytes } from "../packing/bytes";
import {
  CHUNK_HEAD,
  CHUNK_KINDS,
  type Chunk,
  type ChunkKind,
  type Closing,
  type Content,
  FORMAT_VERSION,
  type Label,
  labelRecord,
  locatorRecord,
  type Opening,
  PROFILE,
  recordingId,
} from "./chunk";
import type { Hashes } from "./hashes";
import { deflate } from "./zstd";

export interface Message {
  readonly frame: number;
  readonly data: Uint8Array;
}

/** MCAP orders by time, which many sources lack, so every frame is given the same length. */
const NANOSECONDS_A_FRAME = BigInt(Math.round(1e9 / FRAMES_PER_SECOND));
/** MCAP would store a schema twice and uncompressed, so the layout travels in the opening chunk. */
const NO_SCHEMA = 0;
const PACKED_KINDS: readonly ChunkKind[] = ["events", "keyframe", "geometry"];
const TRACK_KINDS: readonly ChunkKind[] = ["lanes", "series"];
const NOTHING = { from: 0, to: 0, first: 0, events: 0 };

const channelOf = (kind: ChunkKind): number => CHUNK_KINDS.indexOf(kind) + 1;

const CHANNELS = CHUNK_KINDS.map((kind): McapTypes.Channel => {
  const packed = PACKED_KINDS.includes(kind);
  const unpacked = TRACK_KINDS.includes(kind) ? "dreamscope-tracks" : "json";
  return {
    id: channelOf(kind),
    schemaId: NO_SCHEMA,
    topic: `/${kind}`,
    messageEncoding: packed ? "dreamscope-packed" : unpacked,
    metadata: new Map(),
  };
});

function fillChunk(builder: McapChunkBuilder, kind: ChunkKind, messages: readonly Message[]): void {
  builder.reset();
  for (const { frame, data } of messages) {
    const time = BigInt(frame) * NANOSECONDS_A_FRAME;
    builder.addMessage({
      channelId: channelOf(kind),
      sequence: frame,
      logTime: time,
      publishTime: time,
      data,
    });
  }
}

export class ChunkWriter {
  private offset = 0;
  private lastFrame = 0;
  /** Used again for each chunk, as a new one would grow from a few kilobytes by copying. */
  private readonly builder = new McapChunkBuilder({ useMessageIndex: true });
  private readonly chunks: Chunk[] = [];
  private readonly chunkIndexes: McapTypes.ChunkIndex[] = [];
  private readonly messageCounts = new Map<number, bigint>();

  /** `send` owns the bytes that it is given. */
  constructor(
    private readonly opening: Opening,
    private readonly hashes: Hashes,
    private readonly send: (bytes: Uint8Array) => void,
  ) {
    const head = new McapRecordBuilder();
    head.writeMagic();
    head.writeHeader({ profile: `${PROFILE}${FORMAT_VERSION}`, library: "dreamscope" });
    for (const channel of CHANNELS) head.writeChannel(channel);
    this.put(head.buffer);
    this.writeChunk({ kind: "opening", ...NOTHING }, [{ frame: 0, data: toJsonBytes(opening) }]);
  }

  add(content: Content, messages: readonly Message[]): void {
    this.chunks.push(this.writeChunk(content, messages));
  }

  /** Returns the recording's id. `used` is as much of the opening's layout as a reader needs. */
  close(manifest: Closing["manifest"], used: Pick<Opening, "layout" | "measures">): string {
    const closing: Closing = { opening: { ...this.opening, ...used }, manifest, pieces: this.chunks };
    const start = this.offset;
    this.writeChunk({ kind: "closing", ...NOTHING }, [{ frame: 0, data: toJsonBytes(closing) }]);
    const dataEnd = new McapRecordBuilder();
    dataEnd.writeDataEnd({ dataSectionCrc: 0 });
    this.put(locatorRecord(start), dataEnd.buffer);
    this.put(this.summarySection());
    return recordingId(closing, this.hashes);
  }

  private writeChunk(content: Content, messages: readonly Message[]): Chunk {
    const { builder } = this;
    fillChunk(builder, content.kind, messages);
    const { buffer, messageStartTime, messageEndTime } = builder;
    enforceLimit("chunkBytes", buffer.length);
    const records = deflate(buffer);
    const shared = {
      messageStartTime,
      messageEndTime,
      compression: "zstd",
      uncompressedSize: BigInt(buffer.length),
    };
    const body = new McapRecordBuilder();
    body.writeChunk({ ...shared, uncompressedCrc: this.hashes.crc32(buffer), records });
    for (const index of builder.indices) body.writeMessageIndex(index);

    const sha256 = this.hashes.sha256(buffer);
    const label: Label = {
      content,
      sha256,
      size: buffer.length,
      compressedSize: records.length,
      length: body.length,
    };
    this.put(labelRecord(label, this.hashes), body.buffer);

    this.lastFrame = Math.max(this.lastFrame, messages.at(-1)?.frame ?? 0);
    const offset = this.offset - body.length;
    const chunkLength = CHUNK_HEAD + records.length;
    const channel = channelOf(content.kind);
    this.messageCounts.set(channel, (this.messageCounts.get(channel) ?? 0n) + BigInt(messages.length));
    this.chunkIndexes.push({
      ...shared,
      chunkStartOffset: BigInt(offset),
      chunkLength: BigInt(chunkLength),
      compressedSize: BigInt(records.length),
      messageIndexOffsets: new Map([[channel, BigInt(offset + chunkLength)]]),
      messageIndexLength: BigInt(body.length - chunkLength),
    });
    return { ...label, offset };
  }

  /** What other MCAP readers index the file by. */
  private summarySection(): Uint8Array {
    const out = new McapRecordBuilder();
    const here = () => BigInt(this.offset + out.length);
    const group = <Item>(groupOpcode: Opcode, items: readonly Item[], write: (item: Item) => bigint) => {
      const groupStart = here();
      for (const item of items) write(item);
      return { groupOpcode, groupStart, groupLength: here() - groupStart };
    };
    const groups = [
      group(Opcode.CHANNEL, CHANNELS, (channel) => out.writeChannel(channel)),
      group(Opcode.STATISTICS, [this.statistics()], (statistics) => out.writeStatistics(statistics)),
      group(Opcode.CHUNK_INDEX, this.chunkIndexes, (index) => out.writeChunkIndex(index)),
    ];
    const summaryOffsetStart = here();
    for (const summaryOffset of groups) out.writeSummaryOffset(summaryOffset);
    out.writeFooter({ summaryStart: BigInt(this.offset), summaryOffsetStart, summaryCrc: 0 });
    out.writeMagic();
    return out.buffer;
  }

  private statistics(): McapTypes.Statistics {
    return {
      messageCount: [...this.messageCounts.values()].reduce((sum, count) => sum + count, 0n),
      schemaCount: 0,
      channelCount: CHANNELS.length,
      attachmentCount: 0,
      metadataCount: 0,
      chunkCount: this.chunkIndexes.length,
      messageStartTime: 0n,
      messageEndTime: BigInt(this.lastFrame) * NANOSECONDS_A_FRAME,
      channelMessageCounts: this.messageCounts,
    };
  }

  /** One write for all the parts, so that a killed process seldom leaves half a chunk. */
  private put(...parts: Uint8Array[]): void {
    const bytes = joinBytes(parts);
    this.offset += bytes.length;
    enforceLimit("fileBytes", this.offset);
    this.send(bytes);
  }
}
