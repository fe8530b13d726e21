import { CLIENTS, type Client } from "@dreamscope/core";
import { filesAwaitingOffset } from "@dreamscope/importers/own-clock";
import { clientOf } from "@dreamscope/motion";
import type { ReactElement } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { importAgain, isCapture, SourceFiles } from "../opening";
import { CLIENT_NAMES } from "./clients";
import styles from "./options.module.css";
import { PlayerChoice } from "./PlayerChoice";

function ClientChoice(): ReactElement {
  const studio = useStudio();
  const recording = useRecording();
  const hasFiles = useFeatureState(SourceFiles).areAtHand(recording);
  async function choose(client: Client): Promise<void> {
    if (await importAgain(studio, { client }, { event: undefined }))
      studio.notices.notify(`The model and the checks now follow the rules of ${CLIENT_NAMES[client]}.`);
  }
  return (
    <label className="row">
      Client's rules
      <select
        className="field"
        value={clientOf(recording.manifest)}
        onChange={({ target }) => choose(target.value as Client).catch(studio.notices.reportError)}
      >
        {CLIENTS.map((client) => (
          <option key={client} value={client}>
            {CLIENT_NAMES[client]}
          </option>
        ))}
      </select>
      {!hasFiles && <span className="muted">A change asks for the capture, and reads it again.</span>}
    </label>
  );
}

export function OffsetButton(): ReactElement | null {
  const studio = useStudio();
  if (filesAwaitingOffset(useRecording().manifest).length === 0) return null;
  return (
    <button type="button" className="button" onClick={() => studio.shell.openDialog("log-options")}>
      Give an offset…
    </button>
  );
}

/** The import report's section on how the files were read. */
export function ImportSettings(): ReactElement | null {
  const studio = useStudio();
  const { manifest } = useRecording();
  const { sources, options } = manifest;
  if (sources.length === 0) return null;
  const clocks = filesAwaitingOffset(manifest).length + Object.keys(options.offsets ?? {}).length;
  return (
    <div className={`row ${styles.settings}`}>
      {sources.some(isCapture) ? <ClientChoice /> : <p>Client's rules: {CLIENT_NAMES[clientOf(manifest)]}</p>}
      <PlayerChoice />
      {(clocks > 0 || sources.some(({ format }) => format === "debugger-log")) && (
        <button type="button" className="button" onClick={() => studio.shell.openDialog("log-options")}>
          Debugger keys and clocks…
        </button>
      )}
    </div>
  );
}
