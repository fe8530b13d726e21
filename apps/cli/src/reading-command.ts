import { Command } from "commander";
import { withImportOptions } from "./import-options";
import { INPUTS_HELP } from "./inputs";

export const examples = (...lines: string[]): string =>
  `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;

/** A subcommand that takes `INPUT…` and the import options. */
export function readingCommand(name: string, description: string, ...usage: string[]): Command {
  const command = new Command(name).description(description).argument("<input...>", INPUTS_HELP);
  return withImportOptions(command).addHelpText("after", examples(...usage));
}
