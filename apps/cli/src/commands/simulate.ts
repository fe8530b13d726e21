import { DEFAULT_SCENARIO, type NetworkConditions, SCENARIOS, simulate } from "@dreamscope/fixtures";
import { inBatches, recordEvents } from "@dreamscope/workbench";
import { Command } from "commander";
import { writeWhole } from "../files";
import { print, printJson, printNotice, printTable, printWarning, withProgress } from "../output";
import { refuseToOverwrite } from "../overwriting";
import { examples } from "../reading-command";
import { asCount, asNonNegative } from "../values";

interface Flags extends Partial<NetworkConditions> {
  output?: string;
  list?: boolean;
  json?: boolean;
  fault?: string;
  seed?: number;
  entities?: number;
  seconds?: number;
}

function listScenarios(json = false): void {
  if (json) {
    const scenarios = SCENARIOS.map(({ name, title, lookFor, seconds, faults, expectedFindings }) => {
      return { name, title, lookFor, seconds, faults, expectedFindings };
    });
    printJson({ scenarios });
    return;
  }
  printTable([
    ["Scenario", "Seconds", "Shows"],
    ...SCENARIOS.map(({ name, seconds, title }) => [name, seconds, title]),
  ]);
  print("");
  const faults = [...new Set(SCENARIOS.flatMap((scenario) => scenario.faults))].sort();
  const carriers = (fault: string) => SCENARIOS.filter((s) => s.faults.includes(fault)).map((s) => s.name);
  printTable([["Fault", "Scenarios"], ...faults.map((fault) => [fault, carriers(fault).join(", ")])]);
}

async function play(name: string, output: string, flags: Flags): Promise<void> {
  await refuseToOverwrite(output);
  const { manifest, events } = simulate(name, { ...flags, network: flags });
  for (const warning of manifest.warnings) printWarning(warning);
  await withProgress("Simulating", (onProgress) =>
    writeWhole(output, (sink) => recordEvents(sink, manifest, inBatches(events), { onProgress })),
  );
  printNotice(`Wrote ${output}: ${manifest.title}, ${manifest.frames} simulated frames.`);
}

export const simulateCommand = new Command("simulate")
  .description("Play a scenario into a recording, or list the scenarios.")
  .argument("[scenario]", `such as ${DEFAULT_SCENARIO} or crowd`)
  .option("-o, --output <file>", "the recording to write")
  .option("--fault <check>", "inject the fault that this check finds")
  .option("--seed <n>", "the same seed gives the same recording (default: 1)", asCount)
  .option("--entities <n>", "the size of the crowd, with the player", asCount)
  .option("--seconds <s>", "how long to play", asNonNegative)
  .option("--latency <seconds>", "the time that every message takes", asNonNegative)
  .option("--jitter <seconds>", "the most by which a message is later still", asNonNegative)
  .option("--loss <share>", "the share of routine positions that is lost, from 0 to 1", asNonNegative)
  .option("--reorder <share>", "the share that arrives out of order, from 0 to 1", asNonNegative)
  .option("--list", "list the scenarios and their faults")
  .option("--json", "with --list, print JSON")
  .addHelpText(
    "after",
    examples(
      "dreamscope simulate --list",
      "dreamscope simulate run-out-and-back --fault far-snap/order -o faulty.mcap",
      "dreamscope simulate crowd --entities 500 --seconds 60 --loss 0.05 -o crowd.mcap",
    ),
  )
  .action(async (name: string | undefined, flags: Flags, command: Command) => {
    if (flags.list) listScenarios(flags.json);
    else if (name === undefined) command.error("error: name a scenario, or pass --list to see them");
    else if (flags.output === undefined) command.error("error: pass -o FILE to say where the recording goes");
    else await play(name, flags.output, flags);
  });
