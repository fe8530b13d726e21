// The browser's private file storage holds large imports while they are written, and recent recordings.

import type { ByteSource } from "@dreamscope/recording";
import { blobSource } from "@dreamscope/recording";
import type { Store } from "@dreamscope/workbench";
import { runs } from "./runs";

/** The part of a worker's `FileSystemSyncAccessHandle` that is used; the page's types lack it. */
interface Access {
  read(into: Uint8Array, at: { at: number }): number;
  write(bytes: Uint8Array, at: { at: number }): number;
  close(): void;
}

export interface PrivateFile extends Store {
  readonly key: string;
  /** Ends the writing. The file stays readable, by other tabs too. */
  seal(): Promise<void>;
}

export class StorageFull extends Error {
  override readonly message = "the browser's storage is full";
}

async function folder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle("recordings", { create: true });
}

export async function storedSource(key: string, name: string): Promise<ByteSource> {
  return blobSource(await (await (await folder()).getFileHandle(key)).getFile(), name);
}

export async function createPrivateFile(name: string): Promise<PrivateFile> {
  const key = `${Date.now()}-${crypto.randomUUID()}`;
  const handle = await (await folder()).getFileHandle(key, { create: true });
  const access = await (
    handle as unknown as { createSyncAccessHandle(): Promise<Access> }
  ).createSyncAccessHandle();
  let size = 0;
  let sealed: Promise<ByteSource> | undefined;
  return {
    key,
    name,
    size: async () => size,
    write(bytes) {
      try {
        if (access.write(bytes, { at: size }) !== bytes.length) throw new StorageFull();
      } catch (error) {
        throw error instanceof DOMException && error.name === "QuotaExceededError"
          ? new StorageFull()
          : error;
      }
      size += bytes.length;
    },
    async read(offset, length) {
      if (sealed) return (await sealed).read(offset, length);
      const bytes = new Uint8Array(length);
      return bytes.subarray(0, access.read(bytes, { at: offset }));
    },
    async seal() {
      access.close();
      sealed ??= storedSource(key, name);
      await sealed;
    },
  };
}

export async function discard(file: PrivateFile): Promise<void> {
  await file.seal();
  await (await folder()).removeEntry(file.key);
}

/** A younger file may be another tab's import, which is on no list yet. */
const STRAY_AFTER_MS = 24 * 60 * 60 * 1000;

/**
 * Deletes the files that were dropped from the recent list, and those that a closed tab left half-written.
 * One that an open recording reads from goes when that is closed.
 */
export async function sweep(keep: readonly string[], drop: readonly string[]): Promise<void> {
  const files = await folder();
  for await (const key of files.keys()) {
    const stray = !keep.includes(key) && Date.now() - Number.parseInt(key, 10) > STRAY_AFTER_MS;
    if (!stray && !drop.includes(key)) continue;
    const reader = [...runs.values()].find(({ storedKey }) => storedKey === key);
    if (reader) reader.signal.addEventListener("abort", () => files.removeEntry(key).catch(() => undefined));
    else await files.removeEntry(key);
  }
}
