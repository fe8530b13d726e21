import { Download, FolderOpen } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { Dialog } from "../../bindings/Dialog";
import { droppedFiles, pickFiles } from "../../bindings/files";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { useValue } from "../../ui/use-value";
import styles from "./links.module.css";
import { DataLocator, fromUrl, urlOf } from "./locate";
import { WantedFiles } from "./WantedFiles";

/** While the question is open, files dropped anywhere answer it. */
function takeDrops(studio: Studio): () => void {
  function take(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop")
      droppedFiles(event.dataTransfer).then(
        (files) => studio.state(DataLocator).answerWithFiles(files),
        studio.notices.reportError,
      );
  }
  const listening = new AbortController();
  for (const type of ["dragover", "drop"] as const)
    addEventListener(type, take, { capture: true, signal: listening.signal });
  return () => listening.abort();
}

/** Asks before a fetch from another origin, or for the reader's own copy. */
export default function DataDialog(): ReactElement | null {
  const studio = useStudio();
  const locator = useFeatureState(DataLocator);
  const question = useValue(locator.question$);
  useEffect(() => takeDrops(studio), [studio]);
  if (!question) return null;
  const { data, problem, note, answer } = question;
  const url = urlOf(data);
  const pick = (what: "files" | "folder") =>
    void pickFiles(what).then((files) => locator.answerWithFiles(files));
  return (
    <Dialog title="This link needs its data" onClose={() => answer(null)}>
      {note && <p className={styles.note}>{note}</p>}
      {problem && (
        <p className={styles.problem} role="alert">
          {problem}
        </p>
      )}
      {url && (
        <section className="stack">
          <p>
            It can be fetched from <strong>{url.origin}</strong>, which will then see your address. Nothing is
            fetched until you agree.
          </p>
          <p className="mono muted">{url.origin + url.pathname}</p>
          <div className="row">
            <button type="button" className="button primary" onClick={() => answer(fromUrl(data))}>
              <Download /> Fetch from {url.host}
            </button>
          </div>
        </section>
      )}
      <section className={`stack ${url ? styles.section : ""}`}>
        <p>
          {url ? "Or give" : "Give"} your own copy, by choosing it or dropping it here. It is checked against
          the link's hash, and never leaves this browser.
        </p>
        {(data.id || data.inputs) && <WantedFiles data={data} />}
        <div className="row">
          <button
            type="button"
            className={`button ${url ? "" : "primary"}`}
            // biome-ignore lint/a11y/noAutofocus: it is the dialog's one question, and consent to a fetch never has the focus
            autoFocus={!url}
            onClick={() => pick("files")}
          >
            <FolderOpen /> Choose files
          </button>
          <button type="button" className="button" onClick={() => pick("folder")}>
            Choose a folder
          </button>
        </div>
      </section>
    </Dialog>
  );
}
