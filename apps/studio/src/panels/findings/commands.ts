import type { Command } from "../../commands/command";
import { runChecks } from "./checking";
import { stepFinding } from "./go-to-finding";
import { loadRegister } from "./register";

export const FINDINGS_COMMANDS: readonly Command[] = [
  { label: "Next finding", key: "g", run: () => stepFinding(1) },
  { label: "Previous finding", key: "Shift+g", run: () => stepFinding(-1) },
  { label: "Run the checks", run: runChecks },
  { label: "Load a divergence register…", run: loadRegister },
];
