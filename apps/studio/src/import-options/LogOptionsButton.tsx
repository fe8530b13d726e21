import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import type { ReactElement } from "react";
import { openDialog } from "../engine/dialog";
import { useSession } from "../engine/session";

export function LogOptionsButton(): ReactElement | null {
  const { manifest } = useSession();
  const clocks = filesAwaitingOffset(manifest).length + Object.keys(manifest.options.offsets ?? {}).length;
  if (clocks === 0 && !manifest.sources.some(({ format }) => format === "debugger-log")) return null;
  return (
    <p>
      <button type="button" className="button" onClick={() => openDialog("log-options")}>
        Debugger keys and clocks…
      </button>
    </p>
  );
}
