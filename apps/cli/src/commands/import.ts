import { stat } from "node:fs/promises";
import { InputError } from "@dreamscope/core";
import { chunksOf } from "@dreamscope/workbench";
import { writeWhole } from "../files";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { filesUnder, openArguments } from "../inputs";
import { printNotice } from "../output";
import { readingCommand } from "../reading-command";

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

async function pathsOf(input: string): Promise<string[]> {
  return (await statOf(input))?.isDirectory() ? (await filesUnder(input)).map(({ path }) => path) : [input];
}

async function refuseToOverwrite(output: string, inputs: readonly string[]): Promise<void> {
  const target = await statOf(output);
  if (!target) return;
  const sources = await Promise.all((await Promise.all(inputs.map(pathsOf))).flat().map(statOf));
  if (sources.some((source) => source?.dev === target.dev && source.ino === target.ino)) {
    throw new InputError("the output would overwrite an input; give it another name", { file: output });
  }
}

export const importCommand = readingCommand(
  "import",
  "Write a recording.",
  "dreamscope import session.pcap -o session.mcap",
  "dreamscope import dumps capture.jsonl --place 0x01000A2B=0xA9B40143 -o cellar.mcap",
)
  .requiredOption("-o, --output <file>", "the recording to write")
  .action(async (inputs: string[], flags: ImportFlags & { output: string }) => {
    await refuseToOverwrite(flags.output, inputs);
    const { recording, source } = await openArguments(inputs, importOptionsFrom(flags));
    await writeWhole(flags.output, async (sink) => {
      for await (const chunk of chunksOf(source)) await sink.write(chunk);
    });
    printNotice(`Wrote ${flags.output}: ${recording.frames} frames, ${recording.eventCount} events.`);
  });
