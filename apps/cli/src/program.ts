import { InputError, messageOf } from "@dreamscope/core";
import { Command, CommanderError, Help, type HelpConfiguration } from "commander";
import { version } from "../../../package.json";
import { COMMANDS } from "./commands";
import { EXIT, printError } from "./output";

/** A command's own options come before those that it shares with others. */
const ownOptionsFirst: HelpConfiguration = {
  groupItems(all, visible, groupOf) {
    const groups = [...new Help().groupItems(all, visible, groupOf)];
    return new Map(groups.sort(([a], [b]) => Number(b === "Options:") - Number(a === "Options:")));
  },
};

/** The version needs no command, and a named command needs no other. */
function loadCommands([first = ""]: readonly string[]): Promise<Command[]> {
  const loaders = Object.entries(COMMANDS);
  const named = loaders.filter(([name]) => name === first);
  const needed = named.length > 0 || first === "--version" || first === "-V" ? named : loaders;
  return Promise.all(needed.map(([, load]) => load()));
}

function createProgram(commands: readonly Command[]): Command {
  const program = new Command("dreamscope")
    .description("A visual debugging studio for the OpenAC and acdream clients.")
    .version(version)
    .showHelpAfterError("(add --help for usage)")
    .configureHelp(ownOptionsFirst)
    .exitOverride()
    .addHelpText("after", "\nExample:\n  dreamscope open session.pcap");
  for (const command of commands) {
    program.addCommand(command.copyInheritedSettings(program), { isDefault: command.name() === "open" });
  }
  return program;
}

export async function run(args: readonly string[]): Promise<void> {
  try {
    await createProgram(await loadCommands(args)).parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    process.exitCode = EXIT.unusable;
    if (error instanceof CommanderError) return;
    printError(messageOf(error));
    if (process.env.DREAMSCOPE_DEBUG && !(error instanceof InputError)) console.error(error);
  }
}
