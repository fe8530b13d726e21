import { toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, type ScenarioRef, type View } from "@dreamscope/evidence";
import { openDialog } from "../engine/dialog";
import { notify } from "../engine/notices";
import type { Recent } from "../engine/recents";
import { openSession, reopenSession, type Session } from "../engine/session";
import { plural } from "../ui/format";
import type { NamedFile } from "../worker/protocol";

export const warningsOf = ({ manifest, warnings }: Session): string[] => [
  ...new Set([...manifest.warnings, ...warnings]),
];

function announce(session: Session | null): void {
  if (!session) return;
  const { sources } = session.manifest;
  const total = (key: "records" | "skipped"): number => sources.reduce((sum, source) => sum + source[key], 0);
  const read = `Read ${plural(total("records"), "record")} from ${plural(sources.length, "file")}`;
  const summary = sources.length > 0 ? `${read}; skipped ${total("skipped") || "none"}.` : "Opened.";
  const [warning] = warningsOf(session);
  const troubled = warning !== undefined || sources.some(({ problems }) => problems.length > 0);
  notify([summary, warning].join(" ").trim(), troubled ? "warning" : "info", {
    label: "Report",
    run: () => openDialog("report"),
  });
}

export async function openFiles(files: readonly NamedFile[]): Promise<void> {
  if (files.length > 0) announce(await openSession({ files }));
}

export async function addGeometry(files: readonly NamedFile[]): Promise<void> {
  if (files.length > 0) announce(await reopenSession({ files }));
}

export async function openRecent({ key, title }: Recent): Promise<void> {
  await openSession({ origin: { kind: "stored", key, name: title } });
}

export async function openScenario(scenario: ScenarioRef, lookFor: string, view?: View): Promise<void> {
  if (await openSession({ origin: { kind: "scenario", scenario } }, view)) notify(lookFor, "hint");
}

/** The courier nears the ring here, with a leash and a queue to see. */
const FIRST_SIGHT: View = { ...DEFAULT_VIEW, frame: toFrame(249), entity: toGuid(0x50000002) };

export const openDefaultScenario = (): Promise<void> =>
  openScenario(
    { name: "run-out-and-back" },
    "A simulated run: press Space, and watch the courier cross 96 m. Drop your own files anywhere.",
    FIRST_SIGHT,
  );
