import { InputError, messageOf } from "@dreamscope/core";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { COMMANDS } from "./commands";
import { EXIT, printError } from "./output";

function createProgram(): Command {
  const program = new Command("dreamscope")
    .description("A visual debugging studio for the acdream client.")
    .version(version)
    .showHelpAfterError("(add --help for usage)")
    .exitOverride()
    .addHelpText("after", "\nExample:\n  dreamscope open session.pcap");
  for (const command of COMMANDS) {
    program.addCommand(command.copyInheritedSettings(program), { isDefault: command.name() === "open" });
  }
  return program;
}

export async function run(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    process.exitCode = EXIT.unusable;
    if (error instanceof CommanderError) return;
    printError(messageOf(error));
    if (process.env.DREAMSCOPE_DEBUG && !(error instanceof InputError)) console.error(error);
  }
}
