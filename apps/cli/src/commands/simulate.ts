import { CLIENTS, type Client, InputError } from "@dreamscope/core";
import {
  DEFAULT_SCENARIO,
  FAULTS_SHOWN_IN_LOG,
  type NetworkConditions,
  openacLogLines,
  SCENARIOS,
  type Simulation,
  simulate,
} from "@dreamscope/fixtures";
import { inBatches, recordEvents } from "@dreamscope/workbench";
import { Command, Option } from "commander";
import { writeWhole } from "../files";
import { print, printJson, printNotice, printTable, printWarning, withProgress } from "../output";
import { type OutputKind, refuseToOverwrite } from "../overwriting";
import { examples } from "../reading-command";
import { asCount, asNonNegative } from "../values";

const FORMATS = ["recording", "openac-log"] as const;
/** A real log may have any name, so no likely extension makes a file replaceable. */
const SIMULATED_LOG: OutputKind = {
  name: "a simulated log",
  extension: ".simulated",
  start: /^Simulated by Dreamscope: /,
};
const CHARACTERS_A_WRITE = 65536;

interface Flags extends Partial<NetworkConditions> {
  output?: string;
  format: (typeof FORMATS)[number];
  client?: Client;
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

const writeLog = (output: string, simulation: Simulation): Promise<void> =>
  writeWhole(output, async (sink) => {
    let text = "";
    for (const line of openacLogLines(simulation)) {
      text += `${line}\n`;
      if (text.length < CHARACTERS_A_WRITE) continue;
      await sink.write(Buffer.from(text));
      text = "";
    }
    await sink.write(Buffer.from(text));
  });

const record = (output: string, { manifest, events }: Simulation): Promise<unknown> =>
  withProgress("Simulating", (onProgress) =>
    writeWhole(output, (sink) => recordEvents(sink, manifest, inBatches(events), { onProgress })),
  );

async function play(name: string, output: string, flags: Flags): Promise<void> {
  const asLog = flags.format === "openac-log";
  if (asLog && flags.client === "acdream")
    throw new InputError("only OpenAC writes an openac-log, so --client cannot be acdream");
  await refuseToOverwrite(output, [], asLog ? SIMULATED_LOG : undefined);
  const simulation = simulate(name, { ...flags, client: asLog ? "openac" : flags.client, network: flags });
  const { manifest } = simulation;
  for (const warning of manifest.warnings) printWarning(warning);
  if (asLog && flags.fault && !FAULTS_SHOWN_IN_LOG[name]?.includes(flags.fault))
    printWarning(
      `OpenAC's log of ${name} does not hold what ${flags.fault} needs, so that check will not fail on it.`,
    );
  await (asLog ? writeLog : record)(output, simulation);
  printNotice(`Wrote ${output}: ${manifest.title}, ${manifest.frames} simulated frames.`);
}

export const simulateCommand = new Command("simulate")
  .description("Play a scenario into a recording or a client's log, or list the scenarios.")
  .argument("[scenario]", `such as ${DEFAULT_SCENARIO} or crowd`)
  .option("-o, --output <file>", "the file to write")
  .addOption(
    new Option("--format <format>", "a recording, or the log that OpenAC would print")
      .choices(FORMATS)
      .default("recording"),
  )
  .addOption(
    new Option(
      "--client <client>",
      "whose rules the simulated client follows (default: acdream, or openac for its log)",
    ).choices(CLIENTS),
  )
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
      "dreamscope simulate teleports --fault route/wrong-arm --format openac-log -o client.log",
      "dreamscope simulate crowd --entities 500 --seconds 60 --loss 0.05 -o crowd.mcap",
    ),
  )
  .action(async (name: string | undefined, flags: Flags, command: Command) => {
    if (flags.list) listScenarios(flags.json);
    else if (name === undefined) command.error("error: name a scenario, or pass --list to see them");
    else if (flags.output === undefined) command.error("error: pass -o FILE to say where the recording goes");
    else await play(name, flags.output, flags);
  });
