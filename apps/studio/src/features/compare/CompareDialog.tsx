import type { CompareOptions } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { type FormEvent, type ReactElement, useState } from "react";
import { Dialog } from "../../bindings/Dialog";
import { pickFiles } from "../../bindings/files";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { isCancellation } from "../../model/worker-client";
import { plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import type { OpenRequest } from "../../worker/protocol";
import styles from "./compare.module.css";
import { OpeningSecond } from "./OpeningSecond";
import { ScenarioForm } from "./ScenarioForm";
import { ComparisonRequest } from "./second-run";
import { WhatIfForm } from "./WhatIfForm";

type Choose = (request: OpenRequest, options?: CompareOptions) => void;

function FilesAndUrl({ choose }: { choose: Choose }): ReactElement {
  const [url, setUrl] = useState("");
  async function pick(what: "files" | "folder"): Promise<void> {
    const files = await pickFiles(what);
    if (files.length > 0) choose({ files });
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

export default function CompareDialog(): ReactElement {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const { manifest, directory } = useRecording();
  const [failure, setFailure] = useState<string>();
  async function choose(request: OpenRequest, options: CompareOptions = {}): Promise<void> {
    setFailure(undefined);
    try {
      const run = await comparisonRequest.openSecondRun(request);
      const ignoresModel = request.options?.model && !run.manifest.options.model;
      if (run.isOther || ignoresModel) {
        run.close();
        return setFailure(
          "A what-if needs the very files that run A was imported from, and these are others.",
        );
      }
      comparisonRequest.requestComparison({ run, options });
      studio.view.showPanel("bottom", "compare");
      studio.shell.closeDialog();
    } catch (error) {
      if (!isCancellation(error)) setFailure(messageOf(error));
    }
  }
  const isCapture =
    directory.provenances.includes("modelled") && manifest.sources.some(({ messages }) => messages);
  return (
    <Dialog title="Compare">
      <p className="muted">
        Run A is <span className={styles.named}>{manifest.title}</span>. Choose run B.
      </p>
      <OpeningSecond />
      {failure && (
        <p className="bad" role="alert">
          {failure}
        </p>
      )}
      <FilesAndUrl choose={choose} />
      {isCapture && <WhatIfForm choose={(request) => choose(request, { alignment: { mode: "frame" } })} />}
      <ScenarioForm choose={choose} />
      <Recents choose={choose} />
    </Dialog>
  );
}
