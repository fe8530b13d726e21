import { TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { openDialog } from "../engine/dialog";
import { useSession } from "../engine/session";
import { warningsOf } from "../opening/open";
import { plural } from "../ui/format";
import { Hint } from "../ui/IconButton";

export function ProvenanceBadge(): ReactElement {
  const session = useSession();
  const warnings = warningsOf(session).length;
  return (
    <Hint text="What was read, what was skipped, and what the model assumes">
      <button type="button" className="button muted" onClick={() => openDialog("report")}>
        {session.directory.provenances.join(" + ") || "report"}
        {warnings > 0 && (
          <span className="row warn">
            <TriangleAlert /> {plural(warnings, "warning")}
          </span>
        )}
      </button>
    </Hint>
  );
}
