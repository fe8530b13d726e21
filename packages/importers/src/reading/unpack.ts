import { enforceLimit, InputError, joinBytes } from "@dreamscope/core";
import { peek, slicesOf, startsWith } from "./bytes";
import type { Feed } from "./feed";
import { gunzip } from "./gzip";

/** A file as given, or as found in an archive. */
export interface Member {
  readonly name: string;
  /** More may take any time to come, so nothing should wait for it that can do without. */
  readonly live: boolean;
  /** Where it is known before reading. */
  readonly size?: number | null;
  readonly stream: AsyncGenerator<Uint8Array>;
}

export interface Unpacking {
  warn(message: string): void;
  /** Takes an `InputError` that costs one file, so that the others still open. Throws any other error on. */
  refuse(error: unknown): void;
  /** The feed's, by which a zip entry that was not read to its end is closed. */
  readonly onClose?: Feed["onClose"];
}

const ascii = (text: string): number[] => [...text].map((character) => character.charCodeAt(0));

const GZIP = [0x1f, 0x8b];
/** A frame of data, or the skippable frame that pzstd starts with. */
const ZSTDS = [
  [0x28, 0xb5, 0x2f, 0xfd],
  [0x50, 0x2a, 0x4d, 0x18],
];
const ZIPS = [
  [0x50, 0x4b, 3, 4],
  [0x50, 0x4b, 5, 6],
];
const MAGIC_BYTES = 4;

/** These are not unpacked here, so the refusal names the program that does it. */
const UNSUPPORTED = [
  { format: "lz4", magic: [0x04, 0x22, 0x4d, 0x18], command: "lz4 -d" },
  { format: "lz4", magic: [0x02, 0x21, 0x4c, 0x18], command: "lz4 -d" },
  { format: "xz", magic: [0xfd, ...ascii("7zX")], command: "xz -d" },
  { format: "bzip2", magic: ascii("BZh"), command: "bzip2 -d" },
  { format: "7-Zip", magic: [...ascii("7z"), 0xbc, 0xaf], command: "7z x" },
  { format: "RAR", magic: ascii("Rar!"), command: "unrar x" },
];

function refuseUnsupported(file: string, head: Uint8Array): void {
  const found = UNSUPPORTED.find(({ magic }) => startsWith(head, magic));
  if (!found) return;
  throw new InputError(
    `compressed with ${found.format}, which Dreamscope does not read. Unpack it with "${found.command}" and open the result. gzip, zstd and zip open as they are`,
    { file },
  );
}

export const baseName = (name: string): string => name.replace(/^.*[\\/]/s, "");

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** By the file's own name first, so that a folder, its zip and its files dropped one by one all agree. */
export const byName = (a: { name: string }, b: { name: string }): number =>
  compare(baseName(a.name), baseName(b.name)) || compare(a.name, b.name);

async function readArchive({ name, size: stated, stream }: Member): Promise<Uint8Array> {
  enforceLimit("archiveBytes", stated ?? 0, { file: name });
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of stream) {
    size += part.length;
    enforceLimit("archiveBytes", size, { file: name });
    parts.push(part);
  }
  return joinBytes(parts);
}

/** The plain files in a member: itself, or what its gzip, zstd and zip layers hold. */
export function unpack(
  outermost: Member,
  { warn, refuse, onClose = () => undefined }: Unpacking,
): AsyncGenerator<Member> {
  let inflated = 0;

  async function* metered(stream: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const bytes of stream) {
      inflated += bytes.length;
      enforceLimit("inflatedBytes", inflated, { file: outermost.name });
      yield* slicesOf(bytes);
    }
  }

  async function* open({ name, live, size, stream }: Member, depth: number): AsyncGenerator<Member> {
    try {
      enforceLimit("archiveDepth", depth, { file: name });
      const { head, whole } = await peek(stream, MAGIC_BYTES);
      refuseUnsupported(name, head);
      if (startsWith(head, GZIP)) {
        yield* open({ name, live, stream: metered(gunzip(name, whole, warn)) }, depth + 1);
      } else if (ZSTDS.some((magic) => startsWith(head, magic))) {
        const { unzstd } = await import("./zstd");
        yield* open({ name, live, stream: metered(unzstd(name, whole, warn)) }, depth + 1);
      } else if (ZIPS.some((magic) => startsWith(head, magic))) {
        const archive = await readArchive({ name, live, size, stream: whole });
        const { listZip } = await import("./zip");
        const entries = await listZip(name, archive, onClose);
        if (entries.length === 0) throw new InputError("the zip archive holds no files", { file: name });
        for (const { chunks, ...entry } of entries.sort(byName)) {
          yield* open({ ...entry, live: false, stream: metered(chunks()) }, depth + 1);
        }
      } else yield { name, live, size, stream: whole };
    } catch (error) {
      refuse(error);
    }
  }

  return open(outermost, 0);
}
