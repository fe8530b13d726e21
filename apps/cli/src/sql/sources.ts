import { type ImportOptions, InputError } from "@dreamscope/core";
import type { TableSource } from "@dreamscope/sql";
import { describeLeftOut, leftOutOf } from "@dreamscope/workbench";
import { openEach } from "../each";
import { openArguments } from "../inputs";
import { EXIT, printError } from "../output";

/** The inputs as one recording, or as one for each session. Whatever is left out sets exit status 2. */
export async function tableSources(
  inputs: readonly string[],
  options: ImportOptions,
  each = false,
): Promise<TableSource[]> {
  if (each) {
    const rows = await openEach(inputs, options, async ({ recording }, name) => ({ name, recording }));
    const sources = rows.flatMap(({ result }) => result ?? []);
    if (sources.length === 0) throw new InputError("none of the inputs could be read");
    return sources.map(reportingLeftOut);
  }
  const { recording } = await openArguments(inputs, options);
  return [reportingLeftOut({ name: recording.manifest.title, recording })];
}

function reportingLeftOut(source: TableSource): TableSource {
  const leftOut = leftOutOf(source.recording);
  if (leftOut.length === 0) return source;
  printError(describeLeftOut(leftOut, "read"));
  process.exitCode = EXIT.unusable;
  return source;
}
