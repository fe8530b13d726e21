import { closeSync, openSync, read, renameSync, rmSync, writeFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { basename, dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { decodeText, enforceLimit, InputError, messageOf } from "@dreamscope/core";
import type { ByteSink, ByteSource } from "@dreamscope/recording";
import { clearStaleParts, newPartPath } from "@dreamscope/server/part-files";
import type { Store } from "@dreamscope/workbench";
import pLimit from "p-limit";

const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "is a folder, not a file",
  ENOTDIR: "part of the path is not a folder",
  EMFILE: "too many files are open; raise the limit with ulimit -n",
  ENOSPC: "the disk is full",
};

/** Runs a file operation, and turns the system's error into one for the user. */
export async function onFile<Result>(
  path: string,
  operation: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new InputError(CAUSES[code ?? ""] ?? messageOf(error), { file: path });
  }
}

export async function readText(path: string): Promise<string> {
  enforceLimit("documentBytes", (await onFile(path, () => stat(path))).size, { file: path });
  return decodeText(await onFile(path, () => readFile(path)));
}

const readAt = promisify(read);

/** macOS allows a process 256 open files by default, and a folder may hold thousands. */
const limitOpenFiles = pLimit(32);

/** Opens the file for each read, so that a folder of thousands holds no descriptors. */
export function fileSource(path: string, name = basename(path)): ByteSource {
  async function readRange(offset: number, length: number): Promise<Uint8Array> {
    const descriptor = openSync(path, "r");
    try {
      const { buffer, bytesRead } = await readAt(descriptor, new Uint8Array(length), 0, length, offset);
      return buffer.subarray(0, bytesRead);
    } finally {
      closeSync(descriptor);
    }
  }
  return {
    name,
    size: () => onFile(path, async () => (await stat(path)).size),
    read: (offset, length) => onFile(path, () => limitOpenFiles(readRange, offset, length)),
  };
}

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const leftovers = new Set<string>();
process.on("exit", () => {
  for (const path of leftovers) rmSync(path, { force: true });
});

/** A file that is deleted when the command ends, by Ctrl-C too, unless it has been renamed. */
function createScratch(folder: string, mode: number): { path: string; descriptor: number } {
  clearStaleParts(folder);
  const path = newPartPath(folder);
  const descriptor = openSync(path, "wx", mode);
  leftovers.add(path);
  for (const signal of STOP_SIGNALS) {
    if (process.listenerCount(signal) === 0)
      process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return { path, descriptor };
}

/** A signal is heard only on a turn of the event loop, and a simulation would never give it one. */
async function append(path: string, descriptor: number, bytes: Uint8Array): Promise<void> {
  await onFile(path, () => writeFileSync(descriptor, bytes));
  await setImmediate();
}

/** Keeps an import on disk, so that memory stays flat whatever its size. */
export async function createScratchStore(name: string): Promise<Store> {
  const { path, descriptor } = await onFile(tmpdir(), () => createScratch(tmpdir(), 0o600));
  return {
    ...fileSource(path, name),
    write: (bytes) => append(path, descriptor, bytes),
  };
}

/** The file appears whole or not at all. */
export async function writeWhole<Result>(
  target: string,
  write: (sink: ByteSink) => Result | Promise<Result>,
): Promise<Result> {
  const { path, descriptor } = await onFile(target, () => createScratch(dirname(target), 0o666));
  let result: Result;
  try {
    result = await write({ write: (bytes) => append(target, descriptor, bytes) });
  } finally {
    closeSync(descriptor);
  }
  await onFile(target, () => renameSync(path, target));
  return result;
}

export const writeText = (target: string, text: string): Promise<void> =>
  writeWhole(target, (sink) => sink.write(new TextEncoder().encode(text)));
