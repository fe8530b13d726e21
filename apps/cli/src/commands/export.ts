import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@dreamscope/core";
import { TABLES, type TableSource } from "@dreamscope/sql";
import { Option } from "commander";
import { eachOption } from "../each";
import { onFile, writeWhole } from "../files";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { printNotice, withProgress } from "../output";
import { type OutputKind, refuseToOverwrite } from "../overwriting";
import { readingCommand } from "../reading-command";
import { tableSources } from "../sql/sources";

interface Flags extends ImportFlags {
  readonly format: "parquet" | "mcap-json";
  readonly output: string;
  readonly each?: boolean;
  readonly name?: string;
  readonly byTable?: boolean;
}

const PARQUET: OutputKind = { name: "a Parquet file", extension: ".parquet", start: /^PAR1/ };
/** An MCAP header with no profile, and our name as its library. */
const JSON_MCAP: OutputKind = {
  name: "an exported MCAP",
  extension: ".mcap",
  start: /^\x89MCAP0\r\n.{9}\0{4}.{4}dreamscope/s,
};

/** With `--by-table`, files are named by the first recording's id, so that no export replaces another's. */
function pathOf(table: string, { output, byTable }: Flags, [first]: readonly TableSource[]): string {
  if (!byTable) return join(output, `${table}.parquet`);
  if (!first?.recording.id)
    throw new InputError("an unfinished recording has no id to name its files by", { file: first?.name });
  return join(output, table, `${first.recording.id}.parquet`);
}

/** The files are written beside their places, and moved there when all are whole. */
async function exportParquet(
  sources: readonly TableSource[],
  inputs: readonly string[],
  flags: Flags,
): Promise<void> {
  const [{ writeParquet }, { fileWriter }] = await Promise.all([
    import("@dreamscope/sql/export/parquet"),
    import("hyparquet-writer/src/node.js"),
  ]);
  const { output } = flags;
  const targets = TABLES.map(({ name }) => [name, pathOf(name, flags, sources)] as const);
  for (const [, path] of targets) await refuseToOverwrite(path, inputs, PARQUET);
  await onFile(output, async () => {
    await mkdir(output, { recursive: true });
    const unfinished = await mkdtemp(join(output, ".export-"));
    try {
      await withProgress("Exporting", (onProgress) =>
        writeParquet(sources, (table) => fileWriter(join(unfinished, table)), { onProgress }),
      );
      for (const [table, path] of targets) {
        await mkdir(dirname(path), { recursive: true });
        await rename(join(unfinished, table), path);
      }
    } finally {
      await rm(unfinished, { recursive: true, force: true });
    }
  });
  printNotice(`Wrote ${targets.length} tables to ${output}.`);
}

async function exportMcap({ recording }: TableSource, output: string): Promise<void> {
  const { writeMcapJson } = await import("@dreamscope/sql/export/mcap-json");
  await withProgress("Exporting", (onProgress) =>
    writeWhole(output, (sink) => writeMcapJson(recording, sink, { onProgress })),
  );
  printNotice(`Wrote ${output}: ${recording.eventCount} events.`);
}

export const exportCommand = readingCommand(
  "export",
  "Write the events for other tools: the tables of `sql` as Parquet, or an MCAP of JSON messages.",
  "dreamscope export session.pcap --format parquet -o lake/monday",
  "dreamscope export session.pcap --format mcap-json -o session.json.mcap",
)
  .addOption(
    new Option("--format <format>", "what to write").choices(["parquet", "mcap-json"]).makeOptionMandatory(),
  )
  .requiredOption("-o, --output <path>", "a folder for Parquet, or a file for MCAP")
  .addOption(eachOption().conflicts("name"))
  .option("--name <name>", "for Parquet: the value of the recording column, in place of the input's name")
  .option(
    "--by-table",
    "for Parquet: write <table>/<id>.parquet, so that each table of many exports is one folder",
  )
  .action(async (inputs: string[], flags: Flags) => {
    const isParquet = flags.format === "parquet";
    if (!isParquet && (flags.each || flags.byTable || flags.name !== undefined))
      throw new InputError("--each, --name and --by-table are for Parquet: an MCAP holds one recording");
    if (!isParquet) await refuseToOverwrite(flags.output, inputs, JSON_MCAP);
    const opened = await tableSources(inputs, importOptionsFrom(flags), flags.each);
    const sources = opened.map((source) => ({ ...source, name: flags.name ?? source.name }));
    await (isParquet
      ? exportParquet(sources, inputs, flags)
      : exportMcap(sources[0] as TableSource, flags.output));
  });
