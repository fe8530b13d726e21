import { type ImportOptions, toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, type ScenarioRef, type View } from "@dreamscope/evidence";
import { pickFiles } from "../../bindings/files";
import type { Recent } from "../../model/recents";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { plural } from "../../ui/format";
import type { NamedFile } from "../../worker/protocol";
import { hasSameSources, SourceFiles } from "./source-files";

/** A recording made by 0.1.0 holds a warning that ends in a flag of the command, which the studio does not have. */
export const warningsOf = ({ manifest, warnings }: Pick<OpenRecording, "manifest" | "warnings">): string[] =>
  [...new Set([...manifest.warnings, ...warnings])].map((each) =>
    each.replace(/: --offset .*=SECONDS$/s, "."),
  );

function announce(studio: Studio, recording: OpenRecording | null): void {
  if (!recording) return;
  const { sources } = recording.manifest;
  const total = (key: "records" | "skipped"): number => sources.reduce((sum, source) => sum + source[key], 0);
  const read = `Read ${plural(total("records"), "record")} from ${plural(sources.length, "file")}`;
  const summary = sources.length > 0 ? `${read}; skipped ${total("skipped") || "none"}.` : "Opened.";
  // The banner tells of what was left out.
  if (recording.manifest.leftOut?.length) return;
  const [warning] = warningsOf(recording);
  const hasProblems = warning !== undefined || sources.some(({ problems }) => problems.length > 0);
  studio.notices.notify([summary, warning].join(" ").trim(), hasProblems ? "warning" : "info", {
    label: "Report",
    run: () => studio.shell.openDialog("report"),
  });
}

/** The files that no feature takes for itself, as the world does the game's data. */
async function filesToImport(studio: Studio, given: readonly NamedFile[]): Promise<readonly NamedFile[]> {
  let files = given;
  for (const { take } of studio.contributions.all("fileHandlers")) files = await take(files);
  return files;
}

export async function openFiles(studio: Studio, given: readonly NamedFile[]): Promise<void> {
  const files = await filesToImport(studio, given);
  if (files.length === 0) return;
  const recording = await studio.recordings.open({ files });
  for (const { takeOver } of studio.contributions.all("afterOpening")) {
    if (await takeOver(files, recording)) return;
  }
  announce(studio, recording);
}

/** The browser reports an empty folder as it does a cancelled dialog. */
export async function openFolder(studio: Studio): Promise<void> {
  const files = await pickFiles("folder");
  if (files.length === 0)
    studio.notices.notify("Nothing was opened: the folder is empty, or none was chosen.");
  await openFiles(studio, files);
}

/** Imports the open recording's files again with other options, and keeps the view. */
export async function importAgain(
  studio: Studio,
  change: ImportOptions,
  view: Partial<View> = {},
): Promise<OpenRecording | null> {
  const before = studio.recording$.value;
  const request = before && (await studio.state(SourceFiles).requestFor(before, change));
  if (!before || !request) return null;
  const after = await studio.recordings.open(request, { ...studio.view$.value, ...view });
  if (!after) return null;
  if (change.offsets === undefined && !hasSameSources(before.manifest, after.manifest))
    studio.notices.notify(
      `These are not the files that ${before.manifest.title} was imported from.`,
      "warning",
    );
  else if (after.geometry.length < before.geometry.length)
    studio.notices.notify(
      "The dumps were not among the files. Add them again to see the geometry.",
      "warning",
    );
  return after;
}

export async function addGeometry(studio: Studio, given: readonly NamedFile[]): Promise<void> {
  const files = await filesToImport(studio, given);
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
const DEFAULT_SCENARIO_VIEW: View = { ...DEFAULT_VIEW, frame: toFrame(249), entity: toGuid(0x50000002) };

export const openDefaultScenario = (studio: Studio): Promise<void> =>
  openScenario(
    studio,
    { name: "run-out-and-back" },
    "A simulated run: press Space, and watch the courier cross 96 m. Drop your own files anywhere.",
    DEFAULT_SCENARIO_VIEW,
  );
