import { enforceLimit, InputError, joinBytes } from "@dreamscope/core";
import { peek, piecesOf, startsWith } from "./bytes";
import { gunzip } from "./inflate";
import { listZip } from "./zip";

/** A file as given, or as found in an archive. */
export interface Member {
  readonly name: string;
  /** More may take any time to come, so nothing should wait for it that can do without. */
  readonly live: boolean;
  readonly stream: AsyncGenerator<Uint8Array>;
}

export interface Unpacking {
  warn(message: string): void;
  /** Takes an `InputError` that costs one file, so that the others still open. Throws any other error on. */
  refuse(error: unknown): void;
}

const GZIP = [0x1f, 0x8b];
const ZIPS = [
  [0x50, 0x4b, 3, 4],
  [0x50, 0x4b, 5, 6],
];

export const baseName = (name: string): string => name.replace(/^.*[\\/]/s, "");

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** By the file's own name first, so that a folder, its zip and its files dropped one by one all agree. */
export const byName = (a: { name: string }, b: { name: string }): number =>
  compare(baseName(a.name), baseName(b.name)) || compare(a.name, b.name);

async function readArchive({ name, stream }: Member): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of stream) {
    size += part.length;
    enforceLimit("archiveBytes", size, { file: name });
    parts.push(part);
  }
  return joinBytes(parts);
}

/** The plain files in a member: itself, or what its gzip and zip layers hold. */
export function unpack(outermost: Member, { warn, refuse }: Unpacking): AsyncGenerator<Member> {
  let inflated = 0;

  async function* metered(stream: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const bytes of stream) {
      inflated += bytes.length;
      enforceLimit("inflatedBytes", inflated, { file: outermost.name });
      yield* piecesOf(bytes);
    }
  }

  async function* open({ name, live, stream }: Member, depth: number): AsyncGenerator<Member> {
    try {
      enforceLimit("archiveDepth", depth, { file: name });
      const { head, whole } = await peek(stream, 4);
      if (startsWith(head, GZIP)) {
        yield* open({ name, live, stream: metered(gunzip(name, whole, warn)) }, depth + 1);
      } else if (ZIPS.some((magic) => startsWith(head, magic))) {
        const entries = listZip(name, await readArchive({ name, live, stream: whole }));
        if (entries.length === 0) throw new InputError("the zip archive holds no files", { file: name });
        for (const entry of entries.sort(byName)) {
          yield* open({ name: entry.name, live: false, stream: metered(entry.chunks()) }, depth + 1);
        }
      } else yield { name, live, stream: whole };
    } catch (error) {
      refuse(error);
    }
  }

  return open(outermost, 0);
}
