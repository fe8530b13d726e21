import type { CompareOptions } from "@dreamscope/analysis";
import { formatId, type Guid } from "@dreamscope/core";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { followedPlayerOf } from "../import-options";
import { DIVERGENCE_FILTER } from "./outcome";
import { ComparisonRequest, type RunB } from "./request";

/** For the runs of two clients: A's player if B saw it, or else B's if A did. */
function playerSeenByBoth(a: OpenRecording, b: OpenRecording): Guid | undefined {
  const [ofA, ofB] = [followedPlayerOf(a.manifest), followedPlayerOf(b.manifest)];
  if (ofA === undefined || ofB === undefined || ofA === ofB) return undefined;
  const holds = ({ directory }: OpenRecording, guid: Guid): boolean =>
    directory.entities.some((each) => each.guid === guid);
  return holds(b, ofA) ? ofA : holds(a, ofB) ? ofB : undefined;
}

/** Shows a comparison that the user chose. Two clients differ in nearly everything, so their list is of one player. */
export function startComparison(studio: Studio, run: RunB, options: CompareOptions = {}): void {
  const runA = studio.recording$.value;
  const player = runA ? playerSeenByBoth(runA, run) : undefined;
  if (player !== undefined) studio.view.selectEntity(player);
  studio.view.setFilter(DIVERGENCE_FILTER, player === undefined ? "" : `guid:${formatId(player)}`);
  studio.state(ComparisonRequest).requestComparison({ run, options });
  studio.view.showPanel("bottom", "compare");
}
