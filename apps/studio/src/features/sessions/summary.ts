import type { CheckReport, NetworkTotals, StoryKind } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import { describeLeftOut } from "@dreamscope/workbench";
import type { Studio } from "../../model/studio";
import type { RunInfo } from "../../worker/protocol";
import { RegisterStore } from "../findings";
import { followedPlayerOf } from "../import-options";
import { warningsOf } from "../opening";
import { putWorldUnder } from "../world";

/** What `info` and `check` say of one session, in short. */
export interface Summary {
  readonly player: string | undefined;
  readonly durationSeconds: number | null;
  readonly entities: number;
  readonly story: readonly StoryKind[];
  readonly network: NetworkTotals | undefined;
  readonly failed: readonly string[];
  readonly passed: number;
  readonly notChecked: number;
  /** Why it counts as neither a pass nor a failure. */
  readonly noVerdict: string | undefined;
  readonly warnings: readonly string[];
}

async function checkWhole(studio: Studio, run: RunInfo): Promise<CheckReport> {
  await putWorldUnder(studio, run);
  const settings = {
    register: studio.state(RegisterStore).register$.value,
    solids: run.geometry.length,
    growing: false,
  };
  for (;;) {
    const { stage, report } = await studio.worker.ask(run, "continueChecks", settings);
    if (stage !== "running") return report;
  }
}

function whyNoVerdict({ manifest: { leftOut = [] } }: RunInfo, { checks }: CheckReport): string | undefined {
  const broken = checks.find(({ error }) => error);
  if (broken) return `${broken.id}: ${broken.error}`;
  if (leftOut.length > 0) return describeLeftOut(leftOut, "checked");
  return checks.every(({ status }) => status === "not-checked")
    ? "It holds nothing that a check can judge."
    : undefined;
}

export async function summarise(studio: Studio, run: RunInfo): Promise<Summary> {
  const { manifest, directory } = run;
  const story = await studio.worker.ask(run, "story");
  const network = await studio.worker.ask(run, "network");
  const report = await checkWhole(studio, run);
  const withStatus = (status: CheckReport["checks"][number]["status"]): string[] =>
    report.checks.filter((check) => check.status === status).map(({ id }) => id);
  const player = followedPlayerOf(manifest);
  return {
    player: player && (manifest.players?.find(({ guid }) => guid === player)?.name ?? formatId(player)),
    durationSeconds: manifest.durationSeconds,
    entities: directory.entities.length,
    story: story.map(({ kind }) => kind),
    network: network?.totals,
    failed: withStatus("failed"),
    passed: withStatus("passed").length,
    notChecked: withStatus("not-checked").length,
    noVerdict: whyNoVerdict(run, report),
    warnings: warningsOf(run),
  };
}
