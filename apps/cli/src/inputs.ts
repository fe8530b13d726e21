import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { type ImportOptions, InputError } from "@dreamscope/core";
import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import { type ByteSource, type Recording, urlSource } from "@dreamscope/recording";
import { type Openable, type Opened, openableFrom, openInputs } from "@dreamscope/workbench";
import { createScratchStore, fileSource, onFile } from "./files";
import { readingHeaders } from "./library-access";
import { printNotice, printWarning, withProgress } from "./output";

export const INPUTS_HELP = "files, folders, a recording's URL, or - for standard input";

export const isUrl = (argument: string): boolean => /^https?:\/\//i.test(argument);

export function remoteSource(url: string): Promise<ByteSource> {
  if (!URL.canParse(url)) throw new InputError("not a valid URL", { file: url });
  return urlSource(url, { headers: readingHeaders(url) });
}

/** Every file under a folder, with its name from that folder down. Hidden files and linked folders are left out. */
export async function filesUnder(folder: string, prefix = ""): Promise<{ path: string; name: string }[]> {
  const entries = await onFile(folder, () => readdir(folder, { withFileTypes: true }));
  const found = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    const file = { path: join(folder, entry.name), name: prefix + entry.name };
    if (entry.isDirectory()) found.push(...(await filesUnder(file.path, `${file.name}/`)));
    else if ((await stat(file.path).catch(() => undefined))?.isFile()) found.push(file);
  }
  return found.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function inputsAt(argument: string): Promise<Openable[]> {
  if (argument === "-") return [{ name: "standard input", size: null, chunks: () => process.stdin }];
  if (isUrl(argument)) return [await openableFrom(await remoteSource(argument))];
  const found = await onFile(argument, () => stat(argument));
  if (found.isFile()) return [await openableFrom(fileSource(argument))];
  if (!found.isDirectory())
    return [{ name: basename(argument), size: null, chunks: () => createReadStream(argument) }];
  const files = await filesUnder(argument, `${basename(resolve(argument))}/`);
  if (files.length === 0) throw new InputError("the folder holds no files", { file: argument });
  return Promise.all(files.map(({ path, name }) => openableFrom(fileSource(path, name))));
}

export async function findInputs(args: readonly string[]): Promise<Openable[]> {
  return (await Promise.all(args.map(inputsAt))).flat();
}

export const warningsOf = (recording: Recording): string[] => [
  ...new Set([...recording.manifest.warnings, ...recording.warnings]),
];

/**
 * An import holds little and leaves much garbage, which V8 would let grow to four times what is held. Collecting
 * sooner costs a few hundredths of the time.
 */
const keepHeapSmall = (): void => setFlagsFromString("--heap-growing-percent=30");

/** Opens the `INPUT…` arguments as one recording, and prints its warnings. */
export async function openArguments(args: readonly string[], options: ImportOptions = {}): Promise<Opened> {
  const inputs = await findInputs(args);
  const createStore = () => {
    keepHeapSmall();
    return createScratchStore(inputs[0]?.name ?? "recording");
  };
  const opened = await withProgress("Importing", (onProgress) =>
    openInputs(inputs, { options, createStore, onProgress }),
  );
  // Damage is found when a chunk is read, which may be long after opening.
  const printed = new Set<string>();
  const printNewWarnings = () => {
    for (const warning of warningsOf(opened.recording)) if (!printed.has(warning)) printWarning(warning);
    for (const warning of warningsOf(opened.recording)) printed.add(warning);
  };
  printNewWarnings();
  const [unplaced] = filesAwaitingOffset(opened.recording.manifest);
  if (unplaced) printNotice(`To give a file an offset: --offset ${basename(unplaced)}=SECONDS`);
  process.once("beforeExit", printNewWarnings);
  return opened;
}
