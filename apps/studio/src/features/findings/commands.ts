import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { CheckRunner } from "./checking";
import { FindingSelection } from "./go-to-finding";
import { RegisterStore } from "./register";

export const findingsCommands = (studio: Studio): readonly Command[] => [
  { label: "Next finding", key: "g", run: () => studio.recordingState(FindingSelection).stepFinding(1) },
  {
    label: "Previous finding",
    key: "Shift+g",
    run: () => studio.recordingState(FindingSelection).stepFinding(-1),
  },
  { label: "Run the checks", run: () => studio.state(CheckRunner).runChecks() },
  { label: "Load a divergence register…", run: () => studio.state(RegisterStore).loadRegister() },
];
