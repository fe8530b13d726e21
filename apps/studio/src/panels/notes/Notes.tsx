import { describeAnchor, type Note } from "@dreamscope/evidence";
import { Download, Pencil, Trash2, Upload } from "lucide-react";
import { memo, type ReactElement, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useMoment } from "../../engine/moment";
import { reportError } from "../../engine/notices";
import { useValue } from "../../engine/use-value";
import { sharedId } from "../../library/shared-notes";
import { deleteNote, exportNotes, notes$, pickNotes, saveNote, showNote } from "../../links/notes";
import { subject$ } from "../../links/subject";
import { IconButton } from "../../ui/IconButton";
import { Composer } from "./Composer";
import { NoteField } from "./NoteField";
import styles from "./notes.module.css";

const NoteRow = memo(function NoteRow({ note }: { note: Note }): ReactElement {
  const { range, text, author } = note;
  const [edited, setEdited] = useState<string>();
  const editButton = useRef<HTMLButtonElement>(null);
  const isNow = useMoment(({ frame }) => range !== undefined && frame >= range.from && frame <= range.to);
  const anchor = describeAnchor(note);

  function finish(): void {
    const wording = edited?.trim();
    if (wording && wording !== text) saveNote({ ...note, text: wording });
    setEdited(undefined);
  }

  return (
    <li className={styles.note} aria-current={isNow}>
      <button type="button" className={`link mono ${styles.anchor}`} onClick={() => showNote(note)}>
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
      <IconButton ref={editButton} quiet label={`Edit the note on ${anchor}`} onClick={() => setEdited(text)}>
        <Pencil />
      </IconButton>
      <IconButton quiet label={`Delete the note on ${anchor}`} onClick={() => deleteNote(note)}>
        <Trash2 />
      </IconButton>
    </li>
  );
});

export function Notes(): ReactElement {
  const notes = useValue(notes$);
  const shared = useValue(subject$, sharedId) !== undefined;
  return (
    <>
      <div className={`toolbar ${styles.toolbar}`}>
        <Composer />
        <IconButton label="Import notes" onClick={() => pickNotes().catch(reportError)}>
          <Upload />
        </IconButton>
        <IconButton label="Export the notes" disabled={notes.length === 0} onClick={exportNotes}>
          <Download />
        </IconButton>
      </div>
      {notes.length === 0 ? (
        <p className="empty">
          No notes yet. Press <kbd>N</kbd> to write one on a frame, a range or an entity. Notes{" "}
          {shared ? "are shared through the library" : "stay in this browser"}, show on the timeline and
          travel in links.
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
  const count = useValue(notes$, (notes) => notes.length);
  return count > 0 ? <span className="muted">{count}</span> : null;
}
