import type { Command } from "../../commands/command";
import { openDialog } from "../../engine/dialog";
import { stepDivergence } from "./go-to-divergence";
import { endComparison } from "./second-run";

export const COMPARE_COMMANDS: readonly Command[] = [
  { label: "Compare with another run, or a what-if…", run: () => openDialog("compare") },
  { label: "First divergence", run: () => stepDivergence("first") },
  { label: "Next divergence", key: "v", run: () => stepDivergence("next") },
  { label: "Previous divergence", key: "Shift+v", run: () => stepDivergence("previous") },
  { label: "End the comparison", run: endComparison },
];
