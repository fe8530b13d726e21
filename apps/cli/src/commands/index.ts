import type { Command } from "commander";
import { checkCommand } from "./check";
import { diffCommand } from "./diff";
import { eventsCommand } from "./events";
import { importCommand } from "./import";
import { infoCommand } from "./info";
import { linkCommand } from "./link";
import { openCommand } from "./open";
import { probeCommand } from "./probe";
import { pushCommand } from "./push";
import { serveCommand } from "./serve";
import { simulateCommand } from "./simulate";
import { stateCommand } from "./state";
import { verifyCommand } from "./verify";

export const COMMANDS: readonly Command[] = [
  openCommand,
  importCommand,
  infoCommand,
  stateCommand,
  eventsCommand,
  simulateCommand,
  checkCommand,
  diffCommand,
  probeCommand,
  linkCommand,
  verifyCommand,
  serveCommand,
  pushCommand,
];
