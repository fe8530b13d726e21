import { close, open, read } from "node:fs";
import { promisify } from "node:util";

const [openFile, readAt] = [promisify(open), promisify(read)];

/** Reads of one file that overlap share a descriptor, which saves two of each one's three system calls. */
const inUse = new Map<string, { readonly descriptor: Promise<number>; readers: number }>();

/** For a file that never changes. */
export async function readRange(path: string, offset: number, length: number): Promise<Uint8Array> {
  const file = inUse.get(path) ?? { descriptor: openFile(path, "r"), readers: 0 };
  inUse.set(path, file);
  file.readers++;
  try {
    const { buffer, bytesRead } = await readAt(
      await file.descriptor,
      Buffer.allocUnsafeSlow(length),
      0,
      length,
      offset,
    );
    if (bytesRead < length) throw new Error(`${path} is shorter than when it was stored`);
    return buffer;
  } finally {
    if (--file.readers === 0) {
      inUse.delete(path);
      file.descriptor.then(close, () => undefined);
    }
  }
}
