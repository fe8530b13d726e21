import { TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { plural } from "../../ui/format";
import { Hint } from "../../ui/IconButton";
import { warningsOf } from "./open";

export function ProvenanceBadge(): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const warnings = warningsOf(recording).length;
  return (
    <Hint text="What was read, what was skipped, and what the model assumes">
      <button type="button" className="button muted" onClick={() => studio.shell.openDialog("report")}>
        {recording.directory.provenances.join(" + ") || "report"}
        {warnings > 0 && (
          <span className="row warn">
            <TriangleAlert /> {plural(warnings, "warning")}
          </span>
        )}
      </button>
    </Hint>
  );
}
