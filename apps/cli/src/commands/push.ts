import { createHash } from "node:crypto";
import { createInterface } from "node:readline/promises";
import { InputError, type Manifest } from "@dreamscope/core";
import type { ByteSource } from "@dreamscope/recording";
import {
  chunksOf,
  copyForSharing,
  fileNamesIn,
  LibraryClient,
  type Opened,
  type UploadDetails,
  unknownLinesOf,
  withoutFileNames,
} from "@dreamscope/workbench";
import { Option } from "commander";
import { createScratchStore } from "../files";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { bearer } from "../library-access";
import { asUrl } from "../link-options";
import { print, printNotice, withProgress } from "../output";
import { readingCommand } from "../reading-command";

interface Flags extends ImportFlags, UploadDetails {
  readonly to: string;
  readonly fileNames?: boolean;
  readonly dryRun?: boolean;
}

const LINES_SHOWN = 10;

/** Shows the lines with unknown tags and what becomes of them, and says whether there are any. */
async function previewUnknownLines({ recording }: Opened, included: boolean): Promise<boolean> {
  let count = 0;
  for await (const line of unknownLinesOf(recording)) {
    if (count++ < LINES_SHOWN) printNotice(`${included ? "included" : "left out"}: ${line}`);
  }
  const lines = `${count} log ${count === 1 ? "line" : "lines"} of unknown tags`;
  if (count > 0)
    printNotice(included ? `Including ${lines}.` : `Left out ${lines}; --unknown-lines includes them.`);
  return count > 0;
}

/** The reason why a line could not be read may quote it, so it is treated as an unknown line is. */
function previewUnreadableLines({ sources }: Manifest, included: boolean): boolean {
  const causes = sources.flatMap(({ problems }) => problems.map(({ cause }) => cause));
  if (included) for (const cause of causes.slice(0, LINES_SHOWN)) printNotice(`included: ${cause}`);
  return causes.length > 0;
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `), closed]);
  terminal.close();
  return /^y/i.test(answer.trim());
}

/** Shows the names, and says whether they go. A person is asked; a script gets them, as it always has. */
async function previewNames(manifest: Manifest, { fileNames, dryRun }: Flags): Promise<boolean> {
  if (fileNames === false) return false;
  printNotice(`title: ${manifest.title}`);
  const names = fileNamesIn(manifest);
  for (const name of names) printNotice(`file name: ${name}`);
  if (fileNames || names.length === 0) return true;
  if (!dryRun && process.stdin.isTTY && process.stdout.isTTY)
    return confirm("Let the library show these names? Otherwise they become numbers.");
  printNotice("The library shows these names; --no-file-names leaves them out.");
  return true;
}

/** Shows what will be shared. Gives the recording itself where nothing is left out, so that it keeps its id. */
async function prepare(opened: Opened, flags: Flags): Promise<{ id: string; source: ByteSource }> {
  const { recording, source } = opened;
  const { unknownLines = false } = flags;
  await recording.verify();
  const hasUnknownLines = await previewUnknownLines(opened, unknownLines);
  const hasUnreadableLines = previewUnreadableLines(recording.manifest, unknownLines);
  const fileNames = await previewNames(recording.manifest, flags);
  const manifest = fileNames ? recording.manifest : withoutFileNames(recording.manifest);
  const isUnchanged = fileNames && (unknownLines || !(hasUnknownLines || hasUnreadableLines));
  if (recording.id && recording.warnings.length === 0 && isUnchanged) return { id: recording.id, source };
  const copy = await createScratchStore(source.name);
  return { id: await copyForSharing(copy, { ...recording, manifest }, unknownLines), source: copy };
}

async function upload(library: LibraryClient, id: string, source: ByteSource, flags: Flags): Promise<void> {
  const size = await source.size();
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(source)) hash.update(chunk);
  const headers = { "Content-Length": String(size), "Content-Digest": `sha-256=:${hash.digest("base64")}:` };
  await withProgress("Uploading", (onProgress) => {
    async function* body(): AsyncIterable<Uint8Array> {
      let sent = 0;
      for await (const chunk of chunksOf(source)) {
        yield chunk;
        sent += chunk.length;
        onProgress(sent / size);
      }
    }
    // Node's fetch takes any async iterable, which the DOM's types do not know.
    return library.upload(id, { headers, body: body() as unknown as ReadableStream, duplex: "half" }, flags);
  });
}

async function push(inputs: string[], flags: Flags): Promise<void> {
  const library = new LibraryClient(flags.to, bearer());
  const where = { file: library.base };
  const { access, uploadLimit } = await library.about();
  if (access !== "write") {
    const given = process.env.DREAMSCOPE_TOKEN;
    throw new InputError(
      given ? "DREAMSCOPE_TOKEN is not its token" : "it needs its token in DREAMSCOPE_TOKEN",
      where,
    );
  }
  const opened = await openArguments(inputs, importOptionsFrom(flags));
  const { id, source } = await prepare(opened, flags);
  const size = await source.size();
  const held = await library.find(id);
  if (!held && size > uploadLimit) {
    const [ours, most] = [size, uploadLimit].map((bytes) => bytes.toLocaleString("en-US"));
    throw new InputError(`the recording's ${ours} bytes are over its limit of ${most}`, where);
  }
  if (held) printNotice(`The library has this recording already, as "${held.title}", and it stays as it is.`);
  else if (flags.dryRun) return printNotice("Nothing was uploaded.");
  else await upload(library, id, source, flags);
  print(library.recordingUrl(id));
}

export const pushCommand = readingCommand(
  "push",
  "Import, upload to a library, and print the recording's URL. The token is in DREAMSCOPE_TOKEN.",
  'dreamscope push session.pcap --to https://library.example.org --description "Drudge warps at the gate"',
)
  .addOption(
    new Option("--to <url>", "the library").env("DREAMSCOPE_LIBRARY").argParser(asUrl).makeOptionMandatory(),
  )
  .option("--description <text>", "what the library lists and searches beside the title")
  .option("--unknown-lines", "include the log lines of unknown tags, which may hold anything")
  .option("--file-names", "share the title and the files' names without asking")
  .option("--no-file-names", "replace the title and the files' names with numbers")
  .option("--dry-run", "show what would be shared, and upload nothing")
  .action(push);
