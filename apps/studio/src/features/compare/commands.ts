import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { stepDivergence } from "./go-to-divergence";
import { ComparisonRequest } from "./request";

export const compareCommands = (studio: Studio): readonly Command[] => [
  { label: "Compare with another run, or a what-if…", run: () => studio.shell.openDialog("compare") },
  { label: "First divergence", run: () => stepDivergence(studio, "first") },
  { label: "Next divergence", key: "v", run: () => stepDivergence(studio, "next") },
  { label: "Previous divergence", key: "Shift+v", run: () => stepDivergence(studio, "previous") },
  { label: "End the comparison", run: () => studio.state(ComparisonRequest).endComparison() },
];
