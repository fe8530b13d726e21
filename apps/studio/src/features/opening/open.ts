import { toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, type ScenarioRef, type View } from "@dreamscope/evidence";
import type { Recent } from "../../model/recents";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { plural } from "../../ui/format";
import type { NamedFile } from "../../worker/protocol";

export const warningsOf = ({ manifest, warnings }: OpenRecording): string[] => [
  ...new Set([...manifest.warnings, ...warnings]),
];

function announce(studio: Studio, recording: OpenRecording | null): void {
  if (!recording) return;
  const { sources } = recording.manifest;
  const total = (key: "records" | "skipped"): number => sources.reduce((sum, source) => sum + source[key], 0);
  const read = `Read ${plural(total("records"), "record")} from ${plural(sources.length, "file")}`;
  const summary = sources.length > 0 ? `${read}; skipped ${total("skipped") || "none"}.` : "Opened.";
  const [warning] = warningsOf(recording);
  const troubled = warning !== undefined || sources.some(({ problems }) => problems.length > 0);
  studio.notices.notify([summary, warning].join(" ").trim(), troubled ? "warning" : "info", {
    label: "Report",
    run: () => studio.shell.openDialog("report"),
  });
}

export async function openFiles(studio: Studio, files: readonly NamedFile[]): Promise<void> {
  if (files.length > 0) announce(studio, await studio.recordings.open({ files }));
}

export async function addGeometry(studio: Studio, files: readonly NamedFile[]): Promise<void> {
  if (files.length > 0) announce(studio, await studio.recordings.reopen({ files }));
}

export async function openRecent(studio: Studio, { key, title }: Recent): Promise<void> {
  await studio.recordings.open({ origin: { kind: "stored", key, name: title } });
}

export async function openScenario(
  studio: Studio,
  scenario: ScenarioRef,
  lookFor: string,
  view?: View,
): Promise<void> {
  if (await studio.recordings.open({ origin: { kind: "scenario", scenario } }, view))
    studio.notices.notify(lookFor, "hint");
}

/** The courier nears the ring here, with a leash and a queue to see. */
const FIRST_SIGHT: View = { ...DEFAULT_VIEW, frame: toFrame(249), entity: toGuid(0x50000002) };

export const openDefaultScenario = (studio: Studio): Promise<void> =>
  openScenario(
    studio,
    { name: "run-out-and-back" },
    "A simulated run: press Space, and watch the courier cross 96 m. Drop your own files anywhere.",
    FIRST_SIGHT,
  );
