// An output replaces only an earlier output of its kind. A capture, a log or a dump may be the only copy there is.
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { InputError } from "@dreamscope/core";
import type { ByteSource } from "@dreamscope/recording";
import { openableFrom } from "@dreamscope/workbench";
import { fileSource } from "./files";
import { filesUnder } from "./inputs";

export interface OutputKind {
  /** As in "it is not a recording". */
  readonly name: string;
  readonly extension: string;
  /** Matches the start of such a file, read as Latin-1. */
  readonly start: RegExp;
}

const RECORDING: OutputKind = { name: "a recording", extension: ".mcap", start: /^\x89MCAP/ };
export const JUNIT_REPORT: OutputKind = {
  name: "a JUnit report",
  extension: ".xml",
  start: /^\s*(<\?xml[^>]*>\s*)?<testsuite/,
};

const START_BYTES = 256;

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** The inputs, with each folder replaced by its files. */
async function filesAmong(inputs: readonly string[]): Promise<string[]> {
  const filesOf = async (input: string): Promise<string[]> =>
    (await statOf(input))?.isDirectory() ? (await filesUnder(input)).map(({ path }) => path) : [input];
  return (await Promise.all(inputs.map(filesOf))).flat();
}

/** Imports the file as far as its first event. */
async function isImportable(source: ByteSource): Promise<boolean> {
  const { importInputs } = await import("@dreamscope/importers/import-inputs");
  const stop = new AbortController();
  const job = { options: {}, emit: () => stop.abort(), signal: stop.signal };
  return importInputs([await openableFrom(source)], job).then(
    () => true,
    () => stop.signal.aborted,
  );
}

/** A file of unknown content may still be a log, so it is replaced only if it is named as an output. */
async function isReplaceable(path: string, { extension, start }: OutputKind): Promise<boolean> {
  const source = fileSource(path);
  const head = Buffer.from(await source.read(0, START_BYTES)).toString("latin1");
  if (head === "" || start.test(head)) return true;
  if (extname(path).toLowerCase() !== extension || RECORDING.start.test(head)) return false;
  return !(await isImportable(source));
}

/** Call it before the work begins. It compares the files themselves, as one file can have many paths. */
export async function refuseToOverwrite(
  output: string | undefined,
  inputs: readonly (string | undefined)[] = [],
  kind = RECORDING,
): Promise<void> {
  const target = output === undefined ? undefined : await statOf(output);
  if (output === undefined || !target) return;
  const where = { file: output };
  if (!target.isFile())
    throw new InputError(target.isDirectory() ? "is a folder, not a file" : "is not a regular file", where);
  const files = await filesAmong(inputs.filter((input) => input !== undefined));
  const sources = await Promise.all(files.map(statOf));
  if (sources.some((source) => source?.dev === target.dev && source.ino === target.ino)) {
    throw new InputError("the output would overwrite an input; give it another name", where);
  }
  if (await isReplaceable(output, kind)) return;
  throw new InputError(
    `the output would overwrite a file that is not ${kind.name}; give the output another name, or delete the file first`,
    where,
  );
}
