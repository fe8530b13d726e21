import { CHUNK_HEAD, type Chunk } from "../container/chunk";
import { ChunkReader } from "../container/chunk-reader";
import { Contents } from "../container/contents";
import { loadHashes } from "../container/hashes";
import { bytesSource } from "../sources/source";

export async function contentsOf(bytes: Uint8Array): Promise<Contents> {
  const hashes = await loadHashes();
  const contents = new Contents(new ChunkReader(bytesSource(bytes), hashes), hashes);
  await contents.refresh();
  return contents;
}

/** A copy in which the data of each chunk is overwritten. */
export function spoiling(bytes: Uint8Array, ...chunks: Chunk[]): Uint8Array {
  const copy = bytes.slice();
  for (const { offset, compressedSize } of chunks)
    copy.fill(0x55, offset + CHUNK_HEAD + 8, offset + CHUNK_HEAD + compressedSize);
  return copy;
}
