// The container of both files: records are chains of blocks, found through a B-tree whose nodes are chains
// too. The cell file has some 805,000 entries, so only the nodes on the way to a record are ever read.
import { formatId, InputError, messageOf } from "@dreamscope/core";
import { unzlibSync } from "fflate";
import { cached } from "./cache";
import { type FileSource, HEADER_BYTES, type Header } from "./header";

export interface Entry {
  readonly id: number;
  readonly offset: number;
  readonly size: number;
  readonly compressed: boolean;
}

interface DirectoryNode {
  readonly entries: readonly Entry[];
  /** Empty for a leaf. */
  readonly children: readonly number[];
}

/** A landblock's models lie all over the portal file, so a larger page would mostly be read in vain. */
const PAGE_BYTES = 8192;
const CACHED_PAGES = 512;
const CACHED_NODES = 512;
const NODE_BYTES = 1716;
const MOST_ENTRIES = 61;
/** The real cell file has four. */
const MOST_LEVELS = 16;
/** Far above any record of geometry. */
const MOST_RECORD_BYTES = 16 << 20;
const FREE_BLOCK = 0x80000000;
/** The game marks a leaf with the first, and tools that edit its files with the second. */
const LEAF_MARKS = [0, 0xcdcdcdcd];
const COMPRESSED = 1;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export class DataFile {
  private readonly page: (index: number) => Promise<Uint8Array>;
  private readonly node: (offset: number) => Promise<DirectoryNode>;

  constructor(
    readonly source: FileSource,
    readonly header: Header,
  ) {
    this.page = cached<Uint8Array>(
      CACHED_PAGES,
      () => 1,
      (index) => this.readPage(index),
    );
    this.node = cached<DirectoryNode>(
      CACHED_NODES,
      () => 1,
      (offset) => this.readNode(offset),
    );
  }

  async find(id: number): Promise<Entry | undefined> {
    const path: number[] = [];
    for (let offset: number | undefined = this.header.root; offset !== undefined; ) {
      this.checkDescent(path.includes(offset), path.length, offset);
      path.push(offset);
      const { entries, children }: DirectoryNode = await this.node(offset);
      const index = entries.findIndex((entry) => entry.id >= id);
      if (entries[index]?.id === id) return entries[index];
      offset = children[index < 0 ? entries.length : index];
    }
    return undefined;
  }

  /** The entries with ids from `from` to `to`, in order. A damaged node is yielded in place of all under it. */
  entries(from = 0, to = 0xffffffff): AsyncIterable<Entry | InputError> {
    return this.entriesUnder(this.header.root, { from, to }, new Set(), 0);
  }

  async read({ id, offset, size, compressed }: Entry): Promise<Uint8Array> {
    const place = `record ${formatId(id)}`;
    const stored = await this.readChain(offset, size, place);
    if (!compressed) return stored;
    try {
      const length = viewOf(stored).getUint32(0, true);
      if (length > MOST_RECORD_BYTES) throw new Error(`it claims ${length} bytes`);
      // One spare byte shows a stream that is longer than it claims.
      const bytes = unzlibSync(stored.subarray(4), { out: new Uint8Array(length + 1) });
      if (bytes.length !== length) throw new Error(`it does not have the ${length} bytes that it claims`);
      return bytes;
    } catch (error) {
      throw this.error(`it cannot be decompressed: ${messageOf(error)}`, place);
    }
  }

  error(reason: string, place?: string): InputError {
    return new InputError(reason, { file: this.source.name, place });
  }

  private async *entriesUnder(
    offset: number,
    range: { from: number; to: number },
    seen: Set<number>,
    level: number,
  ): AsyncIterable<Entry | InputError> {
    let node: DirectoryNode;
    try {
      this.checkDescent(seen.has(offset), level, offset);
      seen.add(offset);
      node = await this.node(offset);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield error;
      return;
    }
    for (let index = 0; index <= node.entries.length; index++) {
      const [entry, child] = [node.entries[index], node.children[index]];
      if (entry && entry.id < range.from) continue;
      if (child !== undefined) yield* this.entriesUnder(child, range, seen, level + 1);
      if (!entry || entry.id > range.to) return;
      yield entry;
    }
  }

  private checkDescent(seen: boolean, level: number, offset: number): void {
    const place = `directory node at byte ${offset}`;
    if (seen) throw this.error("the directory loops back to this node", place);
    if (level >= MOST_LEVELS) throw this.error(`the directory is over ${MOST_LEVELS} levels deep`, place);
  }

  private async readNode(offset: number): Promise<DirectoryNode> {
    const place = `directory node at byte ${offset}`;
    const view = viewOf(await this.readChain(offset, NODE_BYTES, place));
    const word = (at: number): number => view.getUint32(at, true);
    const count = word(248);
    if (count > MOST_ENTRIES)
      throw this.error(`it claims ${count} entries, and a node has at most ${MOST_ENTRIES}`, place);
    const entries = Array.from({ length: count }, (_, index): Entry => {
      const at = 252 + 24 * index;
      const compressed = (word(at) & COMPRESSED) !== 0;
      return { id: word(at + 4), offset: word(at + 8), size: word(at + 12), compressed };
    });
    if (entries.some(({ id }, index) => id <= (entries[index - 1]?.id ?? -1)))
      throw this.error("its entries are out of order", place);
    const childCount = LEAF_MARKS.includes(word(0)) ? 0 : count + 1;
    return { entries, children: Array.from({ length: childCount }, (_, index) => word(4 * index)) };
  }

  private async readChain(first: number, size: number, place: string): Promise<Uint8Array> {
    const { blockSize, fileSize } = this.header;
    if (size > Math.min(fileSize, MOST_RECORD_BYTES)) throw this.error(`it claims ${size} bytes`, place);
    const bytes = new Uint8Array(size);
    const seen = new Set<number>();
    for (let offset = first, filled = 0; filled < size; ) {
      const wanted = Math.min(blockSize - 4, size - filled);
      if (offset === 0) throw this.error(`its chain of blocks ends after ${filled} of ${size} bytes`, place);
      if (offset < HEADER_BYTES || offset + 4 + wanted > fileSize)
        throw this.error(`its chain of blocks leaves the file, for byte ${offset}`, place);
      if (seen.has(offset)) throw this.error(`its chain of blocks loops back to byte ${offset}`, place);
      seen.add(offset);
      const block = await this.readRange(offset, 4 + wanted);
      const next = viewOf(block).getUint32(0, true);
      if (next >= FREE_BLOCK)
        throw this.error(`its chain of blocks meets a free one at byte ${offset}`, place);
      bytes.set(block.subarray(4), filled);
      filled += wanted;
      offset = next;
    }
    return bytes;
  }

  private async readRange(offset: number, length: number): Promise<Uint8Array> {
    const start = offset % PAGE_BYTES;
    const head = (await this.page(Math.floor(offset / PAGE_BYTES))).subarray(start, start + length);
    if (head.length === length) return head;
    const bytes = new Uint8Array(length);
    bytes.set(head);
    bytes.set(await this.readRange(offset + head.length, length - head.length), head.length);
    return bytes;
  }

  private async readPage(index: number): Promise<Uint8Array> {
    const offset = index * PAGE_BYTES;
    const length = Math.min(PAGE_BYTES, this.header.fileSize - offset);
    const page = await this.source.read(offset, length);
    if (page.length < length) throw this.error("the file has shrunk since it was opened", `byte ${offset}`);
    return page;
  }
}
