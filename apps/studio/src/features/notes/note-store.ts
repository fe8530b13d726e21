import { mergeNotes, type Note, writeNotesFile } from "@dreamscope/evidence";
import { BehaviorSubject, combineLatest, distinctUntilChanged, map, pairwise, Subject } from "rxjs";
import { z } from "zod";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import { download } from "../../ui/download";
import { plural } from "../../ui/format";
import { type Identity, LinkSubject, shiftFrom } from "../links";
import { NoteDrafts } from "./drafts";
import { NO_NOTES, StoredNotes } from "./stored-notes";

/** What the user has done to notes, as against what arrives in a link or from a library. */
export interface NoteChange {
  /** The key of the recording's identity. */
  readonly key: string;
  readonly kind: "added" | "edited" | "deleted" | "imported";
  readonly notes: readonly Note[];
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

/** The notes on the open recording. */
export class NoteStore extends FeatureState {
  private readonly subject$ = this.studio.state(LinkSubject).subject$;
  private readonly stored = this.studio.state(StoredNotes);
  readonly author$ = this.studio.preferences.remembered("author", z.string(), "");
  /** In the order of the timeline. */
  readonly notes$ = this.latestOf(
    combineLatest([this.subject$, this.stored.all$]).pipe(
      map(([subject]) => (subject ? this.stored.notesOf(subject.identity.key) : NO_NOTES)),
      distinctUntilChanged(),
    ),
    NO_NOTES,
  );
  readonly changes$ = new Subject<NoteChange>();
  /** What the next note is to be on, by the id of the composer's choice. */
  readonly anchor$ = new BehaviorSubject<string | undefined>(undefined);
  /** True until the panel, which may not be on screen yet, has put the focus in its field. */
  readonly focusRequested$ = new BehaviorSubject(false);

  constructor(studio: Studio) {
    super(studio);
    this.own(
      this.subject$.pipe(pairwise()).subscribe(([before, now]) => {
        if (now && now.identity.key !== before?.identity.key) this.inherit(now.identity, before?.identity);
        else if (now && now.identity.dumps.length !== before?.identity.dumps.length)
          this.inherit(now.identity);
      }),
    );
  }

  /** Adds the note, or replaces the one with its id. */
  saveNote(note: Note): void {
    const { key } = this;
    if (key !== undefined)
      this.save(key, note, this.notes$.value.some(({ id }) => id === note.id) ? "edited" : "added");
  }

  deleteNote(note: Note): void {
    const { key } = this;
    if (key === undefined) return;
    this.write(
      key,
      this.notes$.value.filter(({ id }) => id !== note.id),
    );
    this.changes$.next({ key, kind: "deleted", notes: [note] });
    this.studio.notices.notify("The note was deleted.", "info", {
      label: "Undo",
      run: () => this.save(key, note, "edited"),
    });
  }

  /** Takes a link's notes, but none that was deleted here: an old address still holds those. */
  receiveNotes(notes: readonly Note[]): void {
    const { key } = this;
    if (key !== undefined) this.write(key, mergeNotes(this.notes$.value, this.stored.undeleted(key, notes)));
  }

  /** Takes a file's notes, deleted ones too. Gives the number of new ones. */
  importNotes(notes: readonly Note[]): number {
    const { key } = this;
    if (key === undefined) return 0;
    const held = new Set(this.notes$.value.map(({ id }) => id));
    const ids = new Set(notes.map(({ id }) => id));
    this.write(key, mergeNotes(this.notes$.value, notes));
    this.changes$.next({ key, kind: "imported", notes: this.notes$.value.filter(({ id }) => ids.has(id)) });
    return this.notes$.value.length - held.size;
  }

  /** Takes the notes as they are once merged with a library's. */
  replaceNotes(notes: readonly Note[]): void {
    if (this.key !== undefined) this.write(this.key, notes);
  }

  startNote(): void {
    this.studio.view.showPanel("bottom", "notes");
    this.focusRequested$.next(true);
  }

  exportNotes(): void {
    const text = writeNotesFile({ recording: this.key, notes: this.notes$.value });
    const name = this.subject$.value?.data.name ?? "recording";
    download(`${name}.notes.json`, new Blob([text], { type: "application/json" }));
  }

  private get key(): string | undefined {
    return this.subject$.value?.identity.key;
  }

  private inherit(identity: Identity, before?: Identity): void {
    const { notes, unplaced } = this.stored.inheritedBy(identity);
    this.write(identity.key, mergeNotes(this.stored.notesOf(identity.key), notes));
    if (unplaced > 0) {
      this.studio.notices.notify(
        `Not shown: ${plural(unplaced, "note")} on one of these files alone, whose frames are counted differently. Open that file by itself to read them.`,
        "warning",
      );
    }
    // What is typed before the first recording has its name is kept under no key.
    if (!before) this.studio.state(NoteDrafts).move("", identity.key);
    if (!before || shiftFrom(before.key, identity) === "unrelated") return;
    this.studio.state(NoteDrafts).move(before.key, identity.key);
    // The next file of this name must not find them.
    if (before.provisional) this.stored.forget(before.key);
  }

  private save(key: string, note: Note, kind: NoteChange["kind"]): void {
    this.write(key, mergeNotes([note], this.stored.notesOf(key)));
    this.changes$.next({ key, kind, notes: [note] });
  }

  private write(key: string, notes: readonly Note[]): void {
    if (this.stored.write(key, notes)) return;
    this.studio.notices.notify(
      "The browser's storage is full or switched off, so the notes are not kept in it.",
      "warning",
      { label: "Export them", run: () => this.exportNotes() },
    );
  }
}
