import type { Command } from "commander";
import { checkCommand } from "./check";
import { diffCommand } from "./diff";
import { eventsCommand } from "./events";
import { importCommand } from "./import";
import { infoCommand } from "./info";
import { stateCommand } from "./state";

export const COMMANDS: readonly Command[] = [
  importCommand,
  infoCommand,
  stateCommand,
  eventsCommand,
  checkCommand,
  diffCommand,
];
