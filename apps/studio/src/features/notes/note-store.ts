import { enforceLimit } from "@dreamscope/core";
import { mergeNotes, type Note, noteSchema, readNotesFile, writeNotesFile } from "@dreamscope/evidence";
import { BehaviorSubject, distinctUntilChanged, map, of, Subject, switchMap } from "rxjs";
import { z } from "zod";
import { pickFiles } from "../../bindings/files";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import { download } from "../../ui/download";
import { plural } from "../../ui/format";
import type { NamedFile } from "../../worker/protocol";
import { LinkSubject, lastingKey } from "../links";

/** One unreadable note must not cost all the others. */
const storedNotesSchema = z
  .array(z.unknown())
  .transform((notes) => notes.flatMap((note) => noteSchema.safeParse(note).data ?? []));

const NO_NOTES: readonly Note[] = [];

// The prefix keeps a name from a link, such as `__proto__`, from meaning anything.
function storageKey(studio: Studio): string | null {
  const subject = studio.state(LinkSubject).subject$.value;
  return subject && `of ${lastingKey(subject.data)}`;
}

/** `randomUUID` is missing on a page served over plain HTTP. */
export const newNoteId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

export function showNote(studio: Studio, { range, guid }: Note): void {
  const selection = selecting({ guid });
  if (range)
    studio.player.goTo(range.from, {
      ...selection,
      loop: range.to > range.from ? range : studio.view$.value.loop,
    });
  else studio.view.change(selection);
}

/** The notes, kept in the browser's storage. */
export class NoteStore extends FeatureState {
  private readonly linkSubject = this.studio.state(LinkSubject);
  /** The notes of every recording, by its lasting key. */
  private readonly storedNotes$ = this.studio.preferences.remembered<Record<string, Note[]>>(
    "notes",
    z.record(z.string(), storedNotesSchema),
    {},
  );
  readonly author$ = this.studio.preferences.remembered("author", z.string(), "");
  /** The notes on the open recording, in the order of the timeline. */
  readonly notes$ = new BehaviorSubject(NO_NOTES);
  /** Whether a library shares the notes on the open recording. */
  readonly shared$ = new BehaviorSubject(false);
  /** What the user does to notes, as against what arrives in links. */
  readonly noteEdits$ = new Subject<{ readonly kind: "saved" | "deleted"; readonly note: Note }>();
  /** True until the panel, which may not be on screen yet, has put the focus in its field. */
  readonly noteWanted$ = new BehaviorSubject(false);

  constructor(studio: Studio) {
    super(studio);
    this.own(
      this.linkSubject.subject$
        .pipe(
          map(() => storageKey(studio)),
          distinctUntilChanged(),
          switchMap((key) =>
            key ? this.storedNotes$.pipe(map((stored) => stored[key] ?? NO_NOTES)) : of(NO_NOTES),
          ),
          distinctUntilChanged(),
        )
        .subscribe((notes) => this.notes$.next(notes)),
    );
  }

  private setNotes(notes: Note[]): void {
    const key = storageKey(this.studio);
    if (!key) return;
    const stored = { ...this.storedNotes$.value, [key]: notes };
    this.storedNotes$.next(stored);
    if (this.studio.preferences.getItem("notes") !== JSON.stringify(stored)) {
      this.studio.notices.notify(
        "The browser's storage is full or switched off, so the notes are not kept in it.",
        "warning",
        {
          label: "Export them",
          run: () => this.exportNotes(),
        },
      );
    }
  }

  /** Adds the note, or replaces the one with its id. */
  saveNote(note: Note): void {
    this.setNotes(mergeNotes([note], this.notes$.value));
    this.noteEdits$.next({ kind: "saved", note });
  }

  /** Takes notes as a library has them: its wording wins, and what it has deleted goes. */
  adoptNotes(notes: readonly Note[], deleted: readonly string[] = []): void {
    this.setNotes(mergeNotes(notes, this.notes$.value).filter(({ id }) => !deleted.includes(id)));
  }

  receiveNotes(notes: readonly Note[]): void {
    if (notes.length > 0) this.setNotes(mergeNotes(this.notes$.value, notes));
  }

  deleteNote(note: Note): void {
    this.setNotes(this.notes$.value.filter(({ id }) => id !== note.id));
    this.noteEdits$.next({ kind: "deleted", note });
    this.studio.notices.notify("The note was deleted.", "info", {
      label: "Undo",
      run: () => this.saveNote(note),
    });
  }

  startNote(): void {
    this.studio.view.showPanel("bottom", "notes");
    this.noteWanted$.next(true);
  }

  exportNotes(): void {
    const data = this.linkSubject.subject$.value?.data;
    const text = writeNotesFile({ recording: data && lastingKey(data), notes: this.notes$.value });
    download(`${data?.name ?? "recording"}.notes.json`, new Blob([text], { type: "application/json" }));
  }

  async pickNotes(): Promise<void> {
    for (const file of await pickFiles()) await this.importNotes(file);
  }

  private async importNotes({ name, file }: NamedFile): Promise<void> {
    enforceLimit("documentBytes", file.size, { file: name });
    const { recording, notes } = readNotesFile(await file.text(), name);
    const accept = (): void => {
      const before = this.notes$.value.length;
      this.receiveNotes(notes);
      this.studio.notices.notify(`Imported ${plural(this.notes$.value.length - before, "new note")}.`);
    };
    if (
      !recording ||
      !this.linkSubject.subject$.value ||
      recording === lastingKey(this.linkSubject.subject$.value.data)
    )
      return accept();
    this.studio.notices.notify(`${name} holds the notes of another recording.`, "error", {
      label: "Import them anyway",
      run: accept,
    });
  }
}
