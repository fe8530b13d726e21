import { formatId } from "@dreamscope/core";
import { nameFor } from "../../engine/names";
import { notify } from "../../engine/notices";
import { session$ } from "../../engine/session";
import { firstFrame } from "../../engine/transport";
import { view$ } from "../../engine/view";
import { ask } from "../../engine/worker";
import { download } from "../../ui/download";
import type { Column } from "../../worker/plots-csv";
import { describeFrames } from "../timeline/hover";
import { shownRange } from "../timeline/zoom";
import { sourceOf } from "./plot-list";

function shownColumns(): Column[] {
  const { plots, entity } = view$.value;
  return plots.flatMap(({ measure, guid = entity }) => {
    const source = sourceOf(measure);
    if (!source || (guid === undefined && typeof source === "string")) return [];
    const owner = guid === undefined || typeof source !== "string" ? [] : [nameFor(guid), formatId(guid)];
    const pinned = guid !== undefined && guid !== entity ? [formatId(guid)] : [];
    return [{ source, guid, heading: [...new Set([...owner, ...pinned]), measure].join(" ") }];
  });
}

/** Downloads every plot's values over the range in sight. */
export async function exportPlots(): Promise<void> {
  const session = session$.value;
  const columns = shownColumns();
  const shown = shownRange();
  const range = { from: Math.max(shown.from, firstFrame()), to: shown.to };
  if (!session || columns.length === 0) {
    notify("There is nothing to export. Add a plot, and select an entity for it.");
    return;
  }
  notify(`Exporting ${describeFrames(range)}…`);
  download(
    `${session.manifest.title}-${range.from}-${range.to}.csv`,
    await ask(session, "plotsCsv", columns, range),
  );
}
