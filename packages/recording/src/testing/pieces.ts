import { Contents } from "../container/contents";
import { loadHashes } from "../container/hashes";
import { CHUNK_HEAD, type Piece } from "../container/piece";
import { PieceReader } from "../container/piece-reader";
import { bytesSource } from "../sources/source";

export async function contentsOf(bytes: Uint8Array): Promise<Contents> {
  const hashes = await loadHashes();
  const contents = new Contents(new PieceReader(bytesSource(bytes), hashes), hashes);
  await contents.refresh();
  return contents;
}

/** A copy in which the chunk of each piece is overwritten. */
export function spoiling(bytes: Uint8Array, ...pieces: Piece[]): Uint8Array {
  const copy = bytes.slice();
  for (const { offset, compressedSize } of pieces)
    copy.fill(0x55, offset + CHUNK_HEAD + 8, offset + CHUNK_HEAD + compressedSize);
  return copy;
}
