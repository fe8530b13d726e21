import { describeAnchor, type Note } from "@dreamscope/evidence";
import { Download, Pencil, Trash2, Upload } from "lucide-react";
import { memo, type ReactElement, useRef } from "react";
import { flushSync } from "react-dom";
import { Slots } from "../../bindings/Slots";
import { useFeatureState, useMoment, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { Composer } from "./Composer";
import { useDraft } from "./drafts";
import { NoteField } from "./NoteField";
import { NoteStore, showNote } from "./note-store";
import styles from "./notes.module.css";
import { pickNotes } from "./notes-file";

const NoteRow = memo(function NoteRow({ note }: { note: Note }): ReactElement {
  const studio = useStudio();
  const noteStore = useFeatureState(NoteStore);
  const { range, text, author } = note;
  const [edited, setEdited] = useDraft(note.id);
  const editButton = useRef<HTMLButtonElement>(null);
  const isNow = useMoment(({ frame }) => range !== undefined && frame >= range.from && frame <= range.to);
  const anchor = describeAnchor(note);

  function finish(): void {
    const wording = edited?.trim();
    if (wording && wording !== text) noteStore.saveNote({ ...note, text: wording });
    setEdited(undefined);
  }

  return (
    <li className={styles.note} aria-current={isNow}>
      <button type="button" className={`link mono ${styles.anchor}`} onClick={() => showNote(studio, note)}>
        {anchor}
      </button>
      {edited === undefined ? (
        <p className={styles.text}>
          {text} {author && <span className="muted">· {author}</span>}
        </p>
      ) : (
        <NoteField
          aria-label="Note"
          autoFocus
          value={edited}
          onChange={({ target }) => setEdited(target.value)}
          onBlur={finish}
          onEnter={() => editButton.current?.focus()}
          onEscape={() => {
            flushSync(() => setEdited(text));
            editButton.current?.focus();
          }}
        />
      )}
      <Slots of={studio.contributions.all("noteBadges")} note={note} />
      <IconButton ref={editButton} quiet label={`Edit the note on ${anchor}`} onClick={() => setEdited(text)}>
        <Pencil />
      </IconButton>
      <IconButton quiet label={`Delete the note on ${anchor}`} onClick={() => noteStore.deleteNote(note)}>
        <Trash2 />
      </IconButton>
    </li>
  );
});

export function Notes(): ReactElement {
  const studio = useStudio();
  const noteStore = useFeatureState(NoteStore);
  const notes = useValue(noteStore.notes$);
  const summaries = studio.contributions.all("noteSummaries");
  return (
    <>
      <div className={`toolbar ${styles.toolbar}`}>
        <Composer />
        <IconButton label="Import notes" onClick={() => pickNotes(studio).catch(studio.notices.reportError)}>
          <Upload />
        </IconButton>
        <IconButton
          label="Export the notes"
          disabled={notes.length === 0}
          onClick={() => noteStore.exportNotes()}
        >
          <Download />
        </IconButton>
      </div>
      <Slots of={summaries} />
      {notes.length === 0 ? (
        <p className="empty">
          No notes yet. Press <kbd>N</kbd> to write one on a frame, a range or an entity. Notes{" "}
          {summaries.length === 0 && "stay in this browser, "}show on the timeline and travel in links.
        </p>
      ) : (
        <ul className={styles.list} aria-label="Notes">
          {notes.map((note) => (
            <NoteRow key={note.id} note={note} />
          ))}
        </ul>
      )}
    </>
  );
}

export function NoteCount(): ReactElement | null {
  const noteStore = useFeatureState(NoteStore);
  const count = useValue(noteStore.notes$, (notes) => notes.length);
  return count > 0 ? <span className="muted">{count}</span> : null;
}
