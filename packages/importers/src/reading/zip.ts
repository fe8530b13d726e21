import { InputError, messageOf } from "@dreamscope/core";
import {
  configure,
  ERR_ENCRYPTED,
  ERR_INVALID_CRC32,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  Uint8ArrayReader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { damaged } from "./damaged";
import type { Feed } from "./feed";

configure({
  useWebWorkers: false,
  // Node 20's DecompressionStream reads hundreds of megabytes ahead of its reader.
  useCompressionStream: false,
  // Every log of an archive is begun before any is finished, so none may wait for another's turn.
  maxWorkers: Number.MAX_SAFE_INTEGER,
});

export interface ZipEntry {
  readonly name: string;
  readonly size: number;
  chunks(): AsyncGenerator<Uint8Array>;
}

/** Folders, and the resource forks that macOS adds beside every file. */
const NOT_A_FILE = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$)/;

function entryError(file: string, entry: FileEntry, error: unknown): InputError {
  const message = messageOf(error);
  const refusal = (cause: string): InputError =>
    new InputError(`the entry ${cause}; unpack the archive first`, { file });
  if (message === ERR_ENCRYPTED) return refusal("is encrypted");
  if (message === ERR_UNSUPPORTED_COMPRESSION)
    return refusal(`uses compression method ${entry.compressionMethod}`);
  return damaged(file, message === ERR_INVALID_CRC32 ? "its checksum does not match" : message);
}

async function* readEntry(
  file: string,
  entry: FileEntry,
  onClose: Feed["onClose"],
): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const reader = readable.getReader();
  const written = entry.getData(writable);
  const cancel = (): void => void reader.cancel().catch(() => undefined);
  // A failure before the first byte leaves the stream open, and zip.js holds the archive while one is.
  written.catch(cancel);
  onClose(cancel);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    await written;
  } catch (error) {
    throw entryError(file, entry, error);
  }
}

/** Entries are unpacked only as they are read, and checked against their CRC. */
export async function listZip(
  archive: string,
  bytes: Uint8Array,
  onClose: Feed["onClose"],
): Promise<ZipEntry[]> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    checkCrc32: true,
    // Nothing is written under an entry's name, so a name such as ../a.log does no harm.
    filenameValidation: "tolerant",
  });
  const entries = await reader.getEntries().catch(() => {
    throw new InputError("the zip archive is cut short or damaged: its list of files cannot be read", {
      file: archive,
    });
  });
  return entries.flatMap((entry) => {
    // PowerShell 5 writes backslashes.
    const path = entry.filename.replaceAll("\\", "/");
    if (entry.directory || NOT_A_FILE.test(path)) return [];
    const name = `${archive}/${path}`;
    return [{ name, size: entry.uncompressedSize, chunks: () => readEntry(name, entry, onClose) }];
  });
}
