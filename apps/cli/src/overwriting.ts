import { stat } from "node:fs/promises";
import { InputError } from "@dreamscope/core";
import { filesUnder } from "./inputs";

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** The inputs, with each folder replaced by its files. */
export async function filesAmong(inputs: readonly string[]): Promise<string[]> {
  const filesOf = async (input: string): Promise<string[]> =>
    (await statOf(input))?.isDirectory() ? (await filesUnder(input)).map(({ path }) => path) : [input];
  return (await Promise.all(inputs.map(filesOf))).flat();
}

/** Compares the files themselves, as one file can have many paths. */
export async function refuseToOverwrite(
  output: string | undefined,
  files: readonly (string | undefined)[],
): Promise<void> {
  const target = output === undefined ? undefined : await statOf(output);
  if (!target) return;
  const sources = await Promise.all(files.filter((file) => file !== undefined).map(statOf));
  if (sources.some((source) => source?.dev === target.dev && source.ino === target.ino)) {
    throw new InputError("the output would overwrite an input; give it another name", { file: output });
  }
}
