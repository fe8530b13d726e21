import { constants } from "node:fs";
import { access, link, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { bodyOf } from "../http/range";
import { codeOf, onDisk } from "./disk";
import { newPartPath } from "./part-files";
import { readRange } from "./read-range";
import type { Store } from "./store";

/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const REPLACE_WAITS_MS = [10, 30, 100, 300, 1000];

/** Two writes within one tick of a file system's clock give a folder the same time. Some count whole seconds. */
const CLOCK_TICK_MS = { fine: 50, coarse: 2500 };

/** A folder has no conditional write, so updates take turns. */
const oneAtATime = pLimit(1);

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
  const uploadFolder = join(root, "incoming");
  await mkdir(uploadFolder, { recursive: true });

  const check = (): Promise<void> => onDisk(() => access(uploadFolder, constants.W_OK));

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
    const part = newPartPath(uploadFolder);
    return onDisk(async () => {
      try {
        await writeFile(part, text, { flush: true });
        return await place(part, await placeFor(key));
      } finally {
        await rm(part, { force: true });
      }
    });
  }

  const get: Store["get"] = (key) => unlessMissing(readFile(join(root, key), "utf8"));

  return {
    name: root,
    uploadFolder,
    check,
    putFile: (key, { path }) => onDisk(async () => void (await linkIfFree(path, await placeFor(key)))),
    read(key, offset, length) {
      const path = join(root, key);
      return unlessMissing(bodyOf((at, count) => readRange(path, at, count), offset, length));
    },
    get,
    update: (key, change) =>
      oneAtATime(async () => {
        const text = change(await get(key));
        if (text !== undefined) await write(key, text, replace);
      }),
    create: (key, text) => write(key, text, linkIfFree),
    list: async (under) =>
      ((await unlessMissing(readdir(join(root, under)))) ?? []).map((name) => under + name),
    // Every write renames or links a file into its folder, which sets the folder's time.
    async versionOf(under) {
      const found = await unlessMissing(stat(join(root, under), { bigint: true }));
      if (!found) return "empty";
      const tick = found.mtimeNs % 1_000_000_000n === 0n ? CLOCK_TICK_MS.coarse : CLOCK_TICK_MS.fine;
      const isRecent = Math.abs(Date.now() - Number(found.mtimeMs)) < tick;
      return isRecent ? undefined : `${found.ino} ${found.mtimeNs} ${found.ctimeNs}`;
    },
  };
}
