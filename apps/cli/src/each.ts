// `--each`: every session among the inputs is a recording of its own.
import { type ImportOptions, messageOf } from "@dreamscope/core";
import { eachSession, type Openable, type Opened, type SessionRow } from "@dreamscope/workbench";
import { Option } from "commander";
import { createScratchStore } from "./files";
import { findInputs, warningsOf } from "./inputs";
import { EXIT, printError, printWarning, withProgress } from "./output";

export const eachOption = (): Option =>
  new Option("--each", "take every session among the inputs as a recording of its own, with a row for each");

/** A scratch file stays open until the command ends, so a folder of thousands of small files must not take one each. */
const MOST_BYTES_IN_MEMORY = 16 << 20;

function storeFor(inputs: readonly Openable[]) {
  const bytes = inputs.reduce((sum, { size }) => sum + (size ?? Number.POSITIVE_INFINITY), 0);
  return bytes > MOST_BYTES_IN_MEMORY ? () => createScratchStore(inputs[0]?.name ?? "recording") : undefined;
}

/** Gives a row for each session, and for each argument that cannot be read. A row with an error sets exit status 2. */
export async function openEach<Result>(
  args: readonly string[],
  options: ImportOptions,
  work: (opened: Opened, name: string) => Promise<Result>,
): Promise<SessionRow<Result>[]> {
  const rows: SessionRow<Result>[] = [];
  const inputs: Openable[] = [];
  for (const name of args) {
    await findInputs([name]).then(
      (found) => void inputs.push(...found),
      (error: unknown) => void rows.push({ name, inputs: [], options, error: messageOf(error) }),
    );
  }
  const warnings: string[] = [];
  async function workAndWarn(opened: Opened, name: string): Promise<Result> {
    const result = await work(opened, name);
    for (const warning of warningsOf(opened.recording))
      warnings.push(warning.includes(name) ? warning : `${name}: ${warning}`);
    return result;
  }
  await withProgress("Reading", async (onProgress) => {
    for await (const row of eachSession(inputs, workAndWarn, { options, storeFor, onProgress }))
      rows.push(row);
  });
  for (const warning of warnings) printWarning(warning);
  for (const { error } of rows) {
    if (error === null) continue;
    printError(error);
    process.exitCode = EXIT.unusable;
  }
  return rows;
}
