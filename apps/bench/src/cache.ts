import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CACHE_FOLDER = join(tmpdir(), "dreamscope-bench");

export interface FileSink {
  write(data: Uint8Array | string): void;
}

/** The path of a generated input, made only if an earlier run has not left it. */
export async function cachedFile(name: string, make: (sink: FileSink) => unknown): Promise<string> {
  const path = join(CACHE_FOLDER, name);
  if (existsSync(path)) return path;
  mkdirSync(CACHE_FOLDER, { recursive: true });
  const part = `${path}.${process.pid}.part`;
  const descriptor = openSync(part, "w");
  try {
    await make({ write: (data) => writeFileSync(descriptor, data) });
  } finally {
    closeSync(descriptor);
  }
  renameSync(part, path);
  return path;
}
