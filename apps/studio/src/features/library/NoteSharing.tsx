import { describeAnchor, type Note } from "@dreamscope/evidence";
import { CloudCheck, CloudOff, CloudUpload, Laptop } from "lucide-react";
import type { ReactElement } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "./library.module.css";
import { LibraryNotes } from "./shared-notes";

const BADGES = {
  shared: { Icon: CloudCheck, tone: "good", text: "The team has it" },
  waiting: { Icon: CloudOff, tone: "warn", text: "Not sent yet" },
  local: { Icon: Laptop, tone: "muted", text: "Only in this browser" },
  unknown: { Icon: CloudOff, tone: "muted", text: "No answer from the library yet" },
};

/** Whether the team has the note. */
export function NoteStatusBadge({ note }: { note: Note }): ReactElement {
  const libraryNotes = useFeatureState(LibraryNotes);
  const status = useValue(libraryNotes.sharing$, ({ statusOf }) => statusOf(note));
  const canShare = useValue(libraryNotes.sharing$, ({ id }) => id !== undefined);
  const { Icon, tone, text } = BADGES[status ?? "unknown"];
  return (
    <span className={styles.status}>
      <span className={tone}>
        <Icon /> {text}
      </span>
      {status === "local" && canShare && (
        <button
          type="button"
          className="button"
          aria-label={`Share the note on ${describeAnchor(note)}`}
          onClick={() => libraryNotes.share(note)}
        >
          <CloudUpload /> Share
        </button>
      )}
    </span>
  );
}

/** Where new notes go, why any are waiting, and the edits that the library did not take. */
export function NoteSharingSummary(): ReactElement {
  const libraryNotes = useFeatureState(LibraryNotes);
  const { id, range, problem, refused } = useValue(libraryNotes.sharing$);
  return (
    <div className={styles.summary}>
      <p className={problem ? "warn" : "muted"} role="status">
        {problem
          ? `Changes wait in this browser: ${problem}`
          : id
            ? `New notes${range ? ` on ${describeAnchor({ range })}` : ""} go to the team's library.`
            : "The library does not have this recording, so notes stay in this browser. Upload it under “Evidence link”."}
      </p>
      {refused.map((edit) => (
        <div key={edit.note.id} className="row" role="alert">
          <p className="grow">
            <span className="warn">
              {edit.kind === "deleted" ? "Your deletion" : "Your version"} was not taken. {edit.refusal}
            </span>{" "}
            <q>{edit.note.text}</q>
          </p>
          <button type="button" className="button" onClick={() => libraryNotes.insist(edit)}>
            {edit.kind === "deleted" ? "Delete it again" : "Use mine"}
          </button>
          <button type="button" className="button" onClick={() => libraryNotes.dismiss(edit)}>
            Dismiss
          </button>
        </div>
      ))}
    </div>
  );
}
