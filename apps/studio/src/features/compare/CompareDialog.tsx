import type { CompareOptions } from "@dreamscope/analysis";
import { type ImportOptions, messageOf } from "@dreamscope/core";
import { type FormEvent, type ReactElement, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { pickFiles } from "../../bindings/files";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { isCancellation } from "../../model/worker-client";
import { plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import type { OpenRequest } from "../../worker/protocol";
import { followedPlayerOf, playersOf } from "../import-options";
import { isCapture } from "../opening";
import styles from "./compare.module.css";
import { RunBProgress } from "./RunBProgress";
import { ComparisonRequest, type RunB } from "./request";
import { ScenarioForm } from "./ScenarioForm";
import { startComparison } from "./start-comparison";
import { WhatIfForm } from "./WhatIfForm";

type Choose = (request: OpenRequest) => void;
type ImportAgain = (change: ImportOptions, options: CompareOptions) => void;

function FilesAndUrl({ choose }: { choose: Choose }): ReactElement {
  const { notices } = useStudio();
  const [url, setUrl] = useState("");
  async function pick(what: "files" | "folder"): Promise<void> {
    const files = await pickFiles(what);
    if (files.length > 0) choose({ files });
    else if (what === "folder")
      notices.notify("Nothing was opened: the folder is empty, or none was chosen.");
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    choose({ origin: { kind: "url", url: url.trim() } });
  }
  return (
    <form className={styles.source} aria-label="Another run" onSubmit={submit}>
      <h3 className="heading">Another run</h3>
      <div className="row">
        <button type="button" className="button" onClick={() => pick("files")}>
          Choose files…
        </button>
        <button type="button" className="button" onClick={() => pick("folder")}>
          A folder…
        </button>
        <input
          className="field grow"
          type="url"
          required
          pattern="https?://.+"
          aria-label="URL of run B"
          placeholder="or a recording's URL"
          value={url}
          onChange={({ target }) => setUrl(target.value)}
        />
        <button type="submit" className="button">
          Open
        </button>
      </div>
    </form>
  );
}

function Recents({ choose }: { choose: Choose }): ReactElement | null {
  const studio = useStudio();
  const { id } = useRecording();
  const others = useValue(studio.recents.list$).filter((recent) => recent.id === null || recent.id !== id);
  if (others.length === 0) return null;
  return (
    <section className={styles.source} aria-label="Recent">
      <h3 className="heading">Recent</h3>
      <div className={styles.recents}>
        {others.map(({ key, title, frames }) => (
          <button
            key={key}
            type="button"
            className="row"
            onClick={() => choose({ origin: { kind: "stored", key, name: title } })}
          >
            <span className="truncate grow">{title}</span>
            <span className="mono muted">{plural(frames, "frame")}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function OtherClients({ importAgain }: { importAgain: ImportAgain }): ReactElement | null {
  const { manifest } = useRecording();
  const others = playersOf(manifest).filter(({ guid }) => guid !== followedPlayerOf(manifest));
  if (others.length === 0) return null;
  return (
    <section className={styles.source} aria-label="Another client in this capture">
      <h3 className="heading">Another client in this capture</h3>
      <p className="muted">
        See one player as two clients saw them, lined up by the capture's clock, and how long each move took
        to arrive.
      </p>
      <div className={`row ${styles.wrapping}`}>
        {others.map(({ guid, label }) => (
          <button
            key={guid}
            type="button"
            className="button"
            onClick={() => importAgain({ player: guid }, { alignment: { mode: "clock" } })}
          >
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}

export default function CompareDialog(): ReactElement {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const recording = useRecording();
  const { manifest } = recording;
  const [failure, setFailure] = useState<string>();
  async function compareWith(opening: Promise<RunB | undefined>, options?: CompareOptions): Promise<void> {
    setFailure(undefined);
    try {
      const run = await opening;
      if (!run) return;
      startComparison(studio, run, options);
      studio.shell.closeDialog();
    } catch (error) {
      if (!isCancellation(error)) setFailure(messageOf(error));
    }
  }
  const choose: Choose = (request) => compareWith(comparisonRequest.openRunB(request));
  const importAgain: ImportAgain = (change, options) =>
    compareWith(comparisonRequest.importAgain(recording, change), options);
  return (
    <Dialog title="Compare">
      <p className="muted">
        Run A is <span className={styles.named}>{manifest.title}</span>. Choose run B.
      </p>
      <RunBProgress />
      {failure && (
        <p className="bad" role="alert">
          {failure}
        </p>
      )}
      <OtherClients importAgain={importAgain} />
      <FilesAndUrl choose={choose} />
      {manifest.sources.some(isCapture) && (
        <WhatIfForm choose={(change) => importAgain(change, { alignment: { mode: "frame" } })} />
      )}
      <ScenarioForm choose={choose} />
      <Recents choose={choose} />
    </Dialog>
  );
}
