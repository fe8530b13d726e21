// fflate either inflates a whole archive at once or streams it in stored order, and checks no CRC. Reading the
// directory here lets entries be sorted like a folder's files, streamed one at a time, and verified.
import { InputError, viewOf } from "@dreamscope/core";
import { inflateEntry } from "./inflate";

export interface ZipEntry {
  readonly name: string;
  chunks(): AsyncGenerator<Uint8Array>;
}

const END_RECORD = 0x0605_4b50;
const DIRECTORY_ENTRY = 0x0201_4b50;
const END_RECORD_BYTES = 22;
const LONGEST_COMMENT = 0xffff;
/** A field with this value has its real one in the ZIP64 records. */
const SEE_ZIP64 = 0xffff_ffff;
const ZIP64_EXTRA = 1;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;

/** Folders, and the resource forks that macOS adds beside every file. */
const NOT_A_FILE = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$)/;

function directoryStart(view: DataView): number {
  const last = view.byteLength - END_RECORD_BYTES;
  for (let at = last; at >= Math.max(0, last - LONGEST_COMMENT); at--) {
    if (view.getUint32(at, true) !== END_RECORD) continue;
    const start = view.getUint32(at + 16, true);
    if (start !== SEE_ZIP64) return start;
    return Number(view.getBigUint64(Number(view.getBigUint64(at - 12, true)) + 48, true));
  }
  throw new RangeError("no end record");
}

/** The inflated size, the stored size and the offset, in the order in which ZIP64 lists those that it holds. */
function extentOf(view: DataView, entry: number, extras: number, extrasEnd: number): number[] {
  let at = extras;
  while (at < extrasEnd && view.getUint16(at, true) !== ZIP64_EXTRA) at += 4 + view.getUint16(at + 2, true);
  let wide = 0;
  return [24, 20, 42].map((field) => {
    const value = view.getUint32(entry + field, true);
    return value === SEE_ZIP64 ? Number(view.getBigUint64(at + 4 + 8 * wide++, true)) : value;
  });
}

function* entriesOf(archive: string, bytes: Uint8Array): Generator<ZipEntry> {
  const view = viewOf(bytes);
  const u16 = (at: number): number => view.getUint16(at, true);
  let at = directoryStart(view);
  while (view.getUint32(at, true) === DIRECTORY_ENTRY) {
    const extras = at + 46 + u16(at + 28);
    // PowerShell 5 writes backslashes.
    const path = new TextDecoder().decode(bytes.subarray(at + 46, extras)).replaceAll("\\", "/");
    const [, size = 0, header = 0] = extentOf(view, at, extras, extras + u16(at + 30));
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const [flags, method, checksum] = [u16(at + 8), u16(at + 10), view.getUint32(at + 16, true)];
    const name = `${archive}/${path}`;
    at = extras + u16(at + 30) + u16(at + 32);
    if (NOT_A_FILE.test(path)) continue;
    yield {
      name,
      async *chunks() {
        if (flags & ENCRYPTED || (method !== STORED && method !== DEFLATED)) {
          const cause = flags & ENCRYPTED ? "is encrypted" : `uses compression method ${method}`;
          throw new InputError(`the entry ${cause}; unpack the archive first`, { file: name });
        }
        const data = bytes.subarray(start, start + size);
        yield* inflateEntry(name, { data, deflated: method === DEFLATED, checksum });
      },
    };
  }
  // Every record that may follow the directory starts with "PK" too.
  if (u16(at) !== (END_RECORD & 0xffff)) throw new RangeError("a broken directory");
}

export function listZip(archive: string, bytes: Uint8Array): ZipEntry[] {
  try {
    return [...entriesOf(archive, bytes)];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError("the zip archive is cut short or damaged: its list of files cannot be read", {
      file: archive,
    });
  }
}
