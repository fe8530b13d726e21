import { chunksOf } from "@dreamscope/workbench";
import { writeWhole } from "../files";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { openArguments } from "../inputs";
import { printNotice } from "../output";
import { refuseToOverwrite } from "../overwriting";
import { readingCommand } from "../reading-command";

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
