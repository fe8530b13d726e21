import { InputError } from "@dreamscope/core";

/** A file that can be read at any offset. */
export interface FileSource {
  readonly name: string;
  size(): Promise<number>;
  read(offset: number, length: number): Promise<Uint8Array>;
}

export type FileKind = "portal" | "cell";

export const USUAL_NAMES = { portal: "client_portal.dat", cell: "client_cell_1.dat" } as const;

export interface Header {
  readonly kind: FileKind;
  readonly blockSize: number;
  readonly fileSize: number;
  readonly dataSet: number;
  readonly subset: number;
  /** The offset of the directory's root node. */
  readonly root: number;
}

/** Why a file is not one of the two. `isGameFile` is false for a file that has nothing to do with the game. */
export interface Rejection {
  readonly reason: string;
  readonly isGameFile: boolean;
}

export const HEADER_BYTES = 0x190;
const MAGIC = 0x5442;
const MAGIC_AT = 0x140;
const OLD_MAGIC_AT = 0x12c;
const BLOCK_SIZES = { least: 64, most: 65536 };

const bytesText = (count: number): string => `${count.toLocaleString("en-US")} bytes`;

/** Tells the file by its content, never by its name. */
export async function readHeader(source: FileSource): Promise<Header | Rejection> {
  const size = await source.size();
  const bytes = size === 0 ? new Uint8Array() : await source.read(0, Math.min(HEADER_BYTES, size));
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, true) : 0);
  const reject = (reason: string): Rejection => ({ reason, isGameFile: true });
  if (word(MAGIC_AT) !== MAGIC) {
    if (word(OLD_MAGIC_AT) === MAGIC) return reject("is from before mid-2005, and that layout is not read");
    const reason =
      size < HEADER_BYTES ? `has only ${bytesText(size)}` : "is not one of the game's data files";
    return { reason, isGameFile: false };
  }
  if (size < HEADER_BYTES) return reject(`is cut off within its header, at ${bytesText(size)}`);
  const [dataSet, subset] = [word(0x14c), word(0x150)];
  if (dataSet === 3) return reject("is a language file, which holds no geometry");
  if (dataSet === 1 && subset !== 0) return reject("holds only high-resolution textures");
  if (dataSet !== 1 && dataSet !== 2) return reject(`is of the unknown data set ${dataSet}`);
  const kind = dataSet === 1 ? "portal" : "cell";
  return { kind, blockSize: word(0x144), fileSize: word(0x148), dataSet, subset, root: word(0x160) };
}

export async function checkHeader(source: FileSource, { blockSize, fileSize }: Header): Promise<void> {
  const size = await source.size();
  const where = { file: source.name };
  if (size < fileSize) {
    const sizes = `it has ${bytesText(size)} of the ${bytesText(fileSize)} that its header gives`;
    throw new InputError(`this copy is cut off: ${sizes}. Copy it again`, where);
  }
  if (blockSize < BLOCK_SIZES.least || blockSize > BLOCK_SIZES.most)
    throw new InputError(`the header is damaged: it gives a block size of ${bytesText(blockSize)}`, where);
}
