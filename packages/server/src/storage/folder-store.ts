import { constants } from "node:fs";
import { access, link, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bodyOf } from "../http/range";
import { codeOf, onDisk } from "./disk";
import { newPartPath } from "./part-files";
import { readRange } from "./read-range";
import type { Store } from "./store";

/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const REPLACE_WAITS_MS = [10, 30, 100, 300, 1000];

async function replace(from: string, to: string, waits = REPLACE_WAITS_MS): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (waits.length === 0 || !["EPERM", "EBUSY", "EACCES"].includes(codeOf(error) ?? "")) throw error;
    await sleep(waits[0]);
    await replace(from, to, waits.slice(1));
  }
}

async function linkIfFree(from: string, to: string): Promise<boolean> {
  try {
    await link(from, to);
    return true;
  } catch (error) {
    // A file system without hard links gets the nearest thing.
    if (codeOf(error) === "EEXIST" || (await stat(to).catch(() => undefined))) return false;
    await replace(from, to);
    return true;
  }
}

export async function folderStore(folder: string): Promise<Store> {
  const root = resolve(folder);
  const spoolFolder = join(root, "incoming");
  await mkdir(spoolFolder, { recursive: true });

  const check = (): Promise<void> => onDisk(() => access(spoolFolder, constants.W_OK));

  /** A share that has gone must not pass for an empty library. */
  const unlessMissing = <Result>(reading: Promise<Result>): Promise<Result | undefined> =>
    onDisk(() =>
      reading.catch(async (error: unknown) => {
        if (codeOf(error) !== "ENOENT") throw error;
        await check();
        return undefined;
      }),
    );

  async function placeFor(key: string): Promise<string> {
    await mkdir(dirname(join(root, key)), { recursive: true });
    return join(root, key);
  }

  function write<Result>(
    key: string,
    text: string,
    place: (from: string, to: string) => Promise<Result>,
  ): Promise<Result> {
    const part = newPartPath(spoolFolder);
    return onDisk(async () => {
      try {
        await writeFile(part, text, { flush: true });
        return await place(part, await placeFor(key));
      } finally {
        await rm(part, { force: true });
      }
    });
  }

  return {
    name: root,
    spoolFolder,
    check,
    putFile: (key, { path }) => onDisk(async () => void (await linkIfFree(path, await placeFor(key)))),
    read(key, offset, length) {
      const path = join(root, key);
      return unlessMissing(bodyOf((at, count) => readRange(path, at, count), offset, length));
    },
    get: (key) => unlessMissing(readFile(join(root, key), "utf8")),
    put: (key, text) => write(key, text, replace),
    create: (key, text) => write(key, text, linkIfFree),
    list: async (under) =>
      ((await unlessMissing(readdir(join(root, under)))) ?? []).map((name) => under + name),
  };
}
