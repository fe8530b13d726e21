import { enforceLimit, InputError, viewOf } from "@dreamscope/core";
import { MCAP_MAGIC, Opcode } from "@mcap/core";
import { findBytes } from "../packing/bytes";
import { fromNewerRelease } from "../packing/codecs";
import type { ByteSource } from "../sources/source";
import {
  CHUNK_HEAD,
  type Chunk,
  FORMAT_VERSION,
  LABEL_MARK,
  LOCATOR_LENGTH,
  LONGEST_LABEL,
  PROFILE,
  parseLabel,
  parseLocator,
  RECORD_HEAD,
} from "./chunk";
import { type Hashes, sha256 } from "./hashes";
import { inflate } from "./zstd";

const MAGIC = Uint8Array.from(MCAP_MAGIC);
/** The magic, the header record's head and the length of its profile. */
const PROFILE_OFFSET = MAGIC.length + RECORD_HEAD + 4;
const FOOTER_LENGTH = RECORD_HEAD + 20;
const DATA_END_LENGTH = RECORD_HEAD + 4;
/** A scan reads this much at once: many small chunks, or little more than the label of a large one. */
const WINDOW = 32 * 1024;

/** Whether the bytes start an MCAP file. Opening it tells whose it is. */
export const isRecording = (head: Uint8Array): boolean =>
  findBytes(head.subarray(0, MAGIC.length), MAGIC) === 0;

/** Finds and checks the chunks of one file. */
export class ChunkReader {
  size = 0;
  private window: { offset: number; bytes: Uint8Array } = { offset: 0, bytes: new Uint8Array() };

  constructor(
    readonly source: ByteSource,
    private readonly hashes: Hashes,
  ) {}

  async measure(): Promise<void> {
    const size = await this.source.size();
    enforceLimit("fileBytes", size, { file: this.source.name });
    this.size = Math.max(this.size, size);
  }

  /** Throws unless the file is a recording of a version that this release reads. */
  async checkHeader(): Promise<void> {
    const refusal = (reason: string) => new InputError(reason, { file: this.source.name });
    if (this.size === 0) throw refusal("the file is empty");
    const head = await this.bytesAt(0, 256);
    if (!isRecording(head)) throw refusal("not a Dreamscope recording");
    const length =
      head.length < PROFILE_OFFSET ? head.length : viewOf(head).getUint32(PROFILE_OFFSET - 4, true);
    if (PROFILE_OFFSET + length > this.size)
      throw refusal("the recording is cut or damaged within its header");
    const profile = new TextDecoder().decode(head.subarray(PROFILE_OFFSET, PROFILE_OFFSET + length));
    const version = profile.startsWith(PROFILE) ? Number(profile.slice(PROFILE.length)) : Number.NaN;
    if (!(version >= 1)) throw refusal("an MCAP file, but not a Dreamscope recording");
    if (version > FORMAT_VERSION) throw refusal(fromNewerRelease(`version ${version} of recordings`).reason);
  }

  /** The uncompressed chunk; undefined if it is damaged. A source that fails to deliver throws instead. */
  async load(chunk: Chunk): Promise<Uint8Array | undefined> {
    enforceLimit("chunkBytes", Math.max(chunk.size, chunk.compressedSize), { file: this.source.name });
    const start = chunk.offset + CHUNK_HEAD;
    if (start + chunk.compressedSize > this.size) return undefined;
    const records = inflate(await this.source.read(start, chunk.compressedSize), chunk.size);
    return records && (await sha256(records)) === chunk.sha256 ? records : undefined;
  }

  /** MCAP's footer, which a little junk may follow: where the file really ends, and its summary starts. */
  async findFooter(): Promise<{ end: number; summaryStart: number } | undefined> {
    const start = Math.max(0, this.size - WINDOW);
    const tail = await this.bytesAt(start, WINDOW);
    for (let at = findBytes(tail, MAGIC, FOOTER_LENGTH); at >= 0; at = findBytes(tail, MAGIC, at + 1)) {
      if (tail[at - FOOTER_LENGTH] !== Opcode.FOOTER) continue;
      const summaryStart = Number(viewOf(tail).getBigUint64(at - FOOTER_LENGTH + RECORD_HEAD, true));
      return { end: start + at + MAGIC.length, summaryStart };
    }
    return undefined;
  }

  async findClosing(summaryStart: number): Promise<Chunk | undefined> {
    const locator = summaryStart - DATA_END_LENGTH - LOCATOR_LENGTH;
    if (locator < 0 || locator > this.size) return undefined;
    const offset = parseLocator(await this.bytesAt(locator, LOCATOR_LENGTH));
    const chunk = offset === undefined ? undefined : await this.chunkAt(offset);
    return chunk?.content.kind === "closing" ? chunk : undefined;
  }

  /** The first chunk with a sound label at or after `offset`, whether or not it is all there. */
  async nextChunk(offset: number): Promise<Chunk | undefined> {
    const expected = await this.chunkAt(offset);
    if (expected) return expected;
    for (let start = offset + RECORD_HEAD; start < this.size; start += WINDOW - LABEL_MARK.length) {
      const bytes = await this.bytesAt(start, WINDOW);
      for (let at = findBytes(bytes, LABEL_MARK); at >= 0; at = findBytes(bytes, LABEL_MARK, at + 1)) {
        const chunk = await this.chunkAt(start + at - RECORD_HEAD);
        if (chunk) return chunk;
      }
    }
    return undefined;
  }

  private async chunkAt(offset: number): Promise<Chunk | undefined> {
    return parseLabel(await this.bytesAt(offset, LONGEST_LABEL), offset, this.hashes);
  }

  /** Fewer bytes at the end of the file. */
  private async bytesAt(offset: number, length: number): Promise<Uint8Array> {
    const end = Math.min(offset + length, this.size);
    if (end <= offset) return new Uint8Array();
    if (offset < this.window.offset || end > this.window.offset + this.window.bytes.length) {
      this.window = { offset, bytes: await this.source.read(offset, Math.min(WINDOW, this.size - offset)) };
    }
    return this.window.bytes.subarray(offset - this.window.offset, end - this.window.offset);
  }
}
