import type { ScenarioRef } from "@dreamscope/evidence";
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

export async function openScenario(scenario: ScenarioRef): Promise<void> {
  await openSession({ origin: { kind: "scenario", scenario } });
}

export const openDefaultScenario = (): Promise<void> => openScenario({ name: "run-out-and-back" });
