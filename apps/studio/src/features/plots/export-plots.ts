import { formatId } from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { download } from "../../ui/download";
import { describeFrames, shownRange } from "../timeline";
import { sourceOf } from "./plot-list";
import type { Column } from "./plots-csv";
import { sessionPlotNamed } from "./session-plots";

function shownColumns(studio: Studio): Column[] {
  const { plots, entity } = studio.view$.value;
  return plots.flatMap(({ measure, guid = entity }): Column[] => {
    const field = sessionPlotNamed(studio, measure)?.field;
    if (field) return [{ source: field, heading: measure }];
    const source = sourceOf(measure);
    if (!source || (guid === undefined && typeof source === "string")) return [];
    const owner =
      guid === undefined || typeof source !== "string" ? [] : [studio.nameFor(guid), formatId(guid)];
    const pinned = guid !== undefined && guid !== entity ? [formatId(guid)] : [];
    return [{ source, guid, heading: [...new Set([...owner, ...pinned]), measure].join(" ") }];
  });
}

/** Downloads every plot's values over the range in sight. */
export async function exportPlots(studio: Studio): Promise<void> {
  const recording = studio.recording$.value;
  const columns = shownColumns(studio);
  const shown = shownRange(studio);
  const range = { from: Math.max(shown.from, studio.player.firstFrame()), to: shown.to };
  if (!recording || columns.length === 0) {
    studio.notices.notify("There is nothing to export. Add a plot, and select an entity for it.");
    return;
  }
  studio.notices.notify(`Exporting ${describeFrames(range)}…`);
  download(
    `${recording.manifest.title}-${range.from}-${range.to}.csv`,
    await studio.worker.ask(recording, "plotsCsv", columns, range),
  );
}
