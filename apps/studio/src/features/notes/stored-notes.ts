// The notes of every recording in the browser's storage, by the key of its identity. `notes` has the form that release
// 0.1.0 gave it. A recording copies the notes of the keys that stand for a part of it, and 0.1.0's keys are among
// those, so nothing is moved or removed to migrate them.

import { mergeNotes, type Note, noteSchema } from "@dreamscope/evidence";
import { z } from "zod";
import { FeatureState } from "../../model/feature";
import { type Identity, shiftFrom } from "../links";

/** One unreadable note must not cost all the others. */
const notesSchema = z
  .array(z.unknown())
  .transform((notes) => notes.flatMap((note) => noteSchema.safeParse(note).data ?? []));

/** It keeps a name from a link, such as `__proto__`, from meaning anything. */
const PREFIX = "of ";

export const NO_NOTES: readonly Note[] = [];

export const shiftNotes = (notes: readonly Note[], by: number): Note[] =>
  notes.map(({ range, ...note }) =>
    range ? { ...note, range: { from: range.from + by, to: range.to + by } } : note,
  );

export class StoredNotes extends FeatureState {
  private readonly preferences = this.studio.preferences;
  readonly all$ = this.preferences.remembered<Record<string, readonly Note[]>>(
    "notes",
    z.record(z.string(), notesSchema),
    {},
  );
  /** The ids of deleted notes, which no link or copy brings back. A key that is missing here is release 0.1.0's. */
  private readonly deleted$ = this.preferences.remembered<Record<string, readonly string[]>>(
    "deleted-notes",
    z.record(z.string(), z.array(z.string())),
    {},
  );

  notesOf(key: string): readonly Note[] {
    return this.all$.value[PREFIX + key] ?? NO_NOTES;
  }

  /** Those of the notes that have not been deleted under the key. */
  undeleted(key: string, notes: readonly Note[]): Note[] {
    const deleted = new Set(this.deleted$.value[PREFIX + key]);
    return notes.filter(({ id }) => !deleted.has(id));
  }

  /** A note that is no longer among them counts as deleted. Gives false if the browser did not keep them. */
  write(key: string, notes: readonly Note[]): boolean {
    const before = this.notesOf(key);
    if (JSON.stringify(notes) === JSON.stringify(before)) return true;
    const kept = new Set(notes.map(({ id }) => id));
    const known = [...(this.deleted$.value[PREFIX + key] ?? []), ...before.map(({ id }) => id)];
    const all = { ...this.all$.value, [PREFIX + key]: notes };
    this.all$.next(all);
    this.deleted$.next({ ...this.deleted$.value, [PREFIX + key]: known.filter((id) => !kept.has(id)) });
    return this.preferences.getItem("notes") === JSON.stringify(all);
  }

  forget(key: string): void {
    const { [PREFIX + key]: forgotten, ...others } = this.all$.value;
    if (forgotten) this.all$.next(others);
  }

  /** The notes on parts of the recording that it lacks, and how many more cannot be given a frame in it. */
  inheritedBy(identity: Identity): { notes: Note[]; unplaced: number } {
    // The longer a key, the more of the recording it stands for, and the later its wording.
    const keys = Object.keys(this.all$.value).sort((a, b) => b.length - a.length);
    const settled = new Set([
      ...this.notesOf(identity.key).map(({ id }) => id),
      ...(this.deleted$.value[PREFIX + identity.key] ?? []),
    ]);
    const found = { notes: [] as Note[], unplaced: 0 };
    for (const stored of keys) {
      const deleted = this.deleted$.value[stored];
      const key = stored.slice(PREFIX.length);
      const shift = shiftFrom(key, identity, deleted === undefined);
      if (shift === "unrelated") continue;
      const notes = this.notesOf(key).filter(({ id }) => !settled.has(id));
      const placed = shift === "unplaced" ? notes.filter(({ range }) => !range) : shiftNotes(notes, shift);
      found.notes = mergeNotes(found.notes, placed);
      found.unplaced += notes.length - placed.length;
      for (const id of [...notes.map((note) => note.id), ...(deleted ?? [])]) settled.add(id);
    }
    return found;
  }
}
