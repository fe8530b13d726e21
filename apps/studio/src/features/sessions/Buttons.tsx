import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import { Table } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { SessionTable } from "./session-table";

export function BackToTable(): ReactElement | null {
  const studio = useStudio();
  const count = useValue(useFeatureState(SessionTable).rows$, ({ length }) => length);
  if (count === 0) return null;
  const label = `Back to the table of ${plural(count, "session")}`;
  return (
    <button
      type="button"
      className="button"
      aria-label={label}
      title={label}
      onClick={() => studio.shell.showPage("sessions")}
    >
      <Table /> {count}
    </button>
  );
}

export function OpenEach(): ReactElement | null {
  const studio = useStudio();
  const table = useFeatureState(SessionTable);
  const { manifest, request } = useRecording();
  const { files = [], origin } = request;
  if (origin || files.length === 0 || filesAwaitingOffset(manifest).length === 0) return null;
  async function show(): Promise<void> {
    if (!(await table.show(files))) studio.notices.notify("These files are one session.");
  }
  return (
    <button type="button" className="button" onClick={() => show().catch(studio.notices.reportError)}>
      Open each by itself
    </button>
  );
}
