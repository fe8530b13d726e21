import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";

export function LogOptionsButton(): ReactElement | null {
  const studio = useStudio();
  const { manifest } = useRecording();
  const clocks = filesAwaitingOffset(manifest).length + Object.keys(manifest.options.offsets ?? {}).length;
  if (clocks === 0 && !manifest.sources.some(({ format }) => format === "debugger-log")) return null;
  return (
    <p>
      <button type="button" className="button" onClick={() => studio.shell.openDialog("log-options")}>
        Debugger keys and clocks…
      </button>
    </p>
  );
}
