import { enforceLimit } from "@dreamscope/core";
import { mergeNotes, type Note, noteSchema, readNotesFile, writeNotesFile } from "@dreamscope/evidence";
import { BehaviorSubject, distinctUntilChanged, map, of, Subject, switchMap } from "rxjs";
import { z } from "zod";
import { notify } from "../engine/notices";
import { preferences, remembered } from "../engine/preferences";
import { goTo } from "../engine/transport";
import { changeView, selecting, showPanel, view$ } from "../engine/view";
import { pickFiles } from "../opening/files";
import { download } from "../ui/download";
import { plural } from "../ui/format";
import type { NamedFile } from "../worker/protocol";
import { lastingKey, subject$ } from "./subject";

/** One unreadable note must not cost all the others. */
const shelfSchema = z
  .array(z.unknown())
  .transform((notes) => notes.flatMap((note) => noteSchema.safeParse(note).data ?? []));

/** The notes of every recording, by its lasting key. */
const shelves$ = remembered<Record<string, Note[]>>("notes", z.record(z.string(), shelfSchema), {});

const NO_NOTES: readonly Note[] = [];

/** The notes on the open recording, in the order of the timeline. */
export const notes$ = new BehaviorSubject(NO_NOTES);

/** What the user does to notes, as against what arrives in links. */
export const noteEdits$ = new Subject<{ readonly kind: "saved" | "deleted"; readonly note: Note }>();

// The prefix keeps a name from a link, such as `__proto__`, from meaning anything.
const shelfKey = (): string | null => subject$.value && `of ${lastingKey(subject$.value.data)}`;

subject$
  .pipe(
    map(shelfKey),
    distinctUntilChanged(),
    switchMap((key) => (key ? shelves$.pipe(map((shelves) => shelves[key] ?? NO_NOTES)) : of(NO_NOTES))),
    distinctUntilChanged(),
  )
  .subscribe((notes) => notes$.next(notes));

function setNotes(notes: Note[]): void {
  const key = shelfKey();
  if (!key) return;
  const shelves = { ...shelves$.value, [key]: notes };
  shelves$.next(shelves);
  if (preferences.getItem("notes") !== JSON.stringify(shelves)) {
    notify("The browser's storage is full or switched off, so the notes are not kept in it.", "warning", {
      label: "Export them",
      run: exportNotes,
    });
  }
}

/** Adds the note, or replaces the one with its id. */
export function saveNote(note: Note): void {
  setNotes(mergeNotes([note], notes$.value));
  noteEdits$.next({ kind: "saved", note });
}

/** Takes notes as another keeper of them has them: its wording wins, and what it has deleted goes. */
export function adoptNotes(notes: readonly Note[], deleted: readonly string[] = []): void {
  setNotes(mergeNotes(notes, notes$.value).filter(({ id }) => !deleted.includes(id)));
}

export function receiveNotes(notes: readonly Note[]): void {
  if (notes.length > 0) setNotes(mergeNotes(notes$.value, notes));
}

export function deleteNote(note: Note): void {
  setNotes(notes$.value.filter(({ id }) => id !== note.id));
  noteEdits$.next({ kind: "deleted", note });
  notify("The note was deleted.", "info", { label: "Undo", run: () => saveNote(note) });
}

/** `randomUUID` is missing on a page served over plain HTTP. */
export const newNoteId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

export function showNote({ range, guid }: Note): void {
  const selection = selecting({ guid });
  if (range) goTo(range.from, { ...selection, loop: range.to > range.from ? range : view$.value.loop });
  else changeView(selection);
}

/** True until the panel, which may not be on screen yet, has put the focus in its field. */
export const noteWanted$ = new BehaviorSubject(false);

export function startNote(): void {
  showPanel("bottom", "notes");
  noteWanted$.next(true);
}

export function exportNotes(): void {
  const data = subject$.value?.data;
  const text = writeNotesFile({ recording: data && lastingKey(data), notes: notes$.value });
  download(`${data?.name ?? "recording"}.notes.json`, new Blob([text], { type: "application/json" }));
}

export async function pickNotes(): Promise<void> {
  for (const file of await pickFiles()) await importNotes(file);
}

async function importNotes({ name, file }: NamedFile): Promise<void> {
  enforceLimit("documentBytes", file.size, { file: name });
  const { recording, notes } = readNotesFile(await file.text(), name);
  function accept(): void {
    const before = notes$.value.length;
    receiveNotes(notes);
    notify(`Imported ${plural(notes$.value.length - before, "new note")}.`);
  }
  if (!recording || !subject$.value || recording === lastingKey(subject$.value.data)) return accept();
  notify(`${name} holds the notes of another recording.`, "error", {
    label: "Import them anyway",
    run: accept,
  });
}
