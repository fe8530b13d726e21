import { type ReactElement, useEffect, useState } from "react";
import { droppedFiles, namedFiles } from "../../bindings/files";
import { useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { addGeometry, openFiles } from "./open";
import styles from "./opening.module.css";

type Zone = "open" | "add";

const EMPTY_FOLDER = "The folder is empty, or holds only hidden files.";

const zoneOf = ({ target }: DragEvent): Zone =>
  target instanceof Element && target.closest("[data-zone=add]") ? "add" : "open";

function useDraggedZone(): Zone | undefined {
  const studio = useStudio();
  const [zone, setZone] = useState<Zone>();
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, files: DataTransfer) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          // A dialog that asks for a file takes the drop itself.
          if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files"))
            return setZone(undefined);
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        listening,
      );
    // The zones appear under the pointer, and a drop that comes straight after needs their entry accepted too.
    on("dragenter", (event) => setZone(zoneOf(event)));
    on("dragover", (event) => setZone(zoneOf(event)));
    on("dragleave", (event) => event.relatedTarget === null && setZone(undefined));
    on("drop", (event, files) => {
      setZone(undefined);
      const take = zoneOf(event) === "add" ? addGeometry : openFiles;
      droppedFiles(files)
        .then((found) =>
          found.length > 0 ? take(studio, found) : studio.recordings.failure$.next(EMPTY_FOLDER),
        )
        .catch(studio.notices.reportError);
    });
    return () => listening.abort();
  }, [studio]);
  return zone;
}

/** The whole window takes files and folders. */
export function DropTarget(): ReactElement {
  const studio = useStudio();
  const zone = useDraggedZone();
  const title = useValue(studio.recording$, (recording) => recording?.manifest.title);
  return (
    <>
      <input
        type="file"
        multiple
        hidden
        aria-label="Files to open"
        onChange={({ target }) => {
          void openFiles(studio, namedFiles(target.files ?? []));
          target.value = "";
        }}
      />
      {zone && (
        <div className={styles.drop}>
          <div data-zone="open" data-active={zone === "open"}>
            <strong>Open</strong>
            <span className="muted">Captures, logs, dumps or a recording. They stay in this browser.</span>
          </div>
          {title !== undefined && (
            <div data-zone="add" data-active={zone === "add"}>
              <strong>Add geometry</strong>
              <span className="muted">Cell and object dumps, under {title}</span>
            </div>
          )}
        </div>
      )}
    </>
  );
}
