// Keeps a browser's notes in step with a library's. An edit waits in the browser's storage until the library has
// taken it, so it outlasts a reload, an outage and a changed token.
import { messageOf } from "@dreamscope/core";
import { mergeNotes, type Note, noteSchema } from "@dreamscope/evidence";
import { z } from "zod";
import { type LibraryClient, LibraryError, type SharedNotes } from "./library-client";

/** Also reads the edits that release 0.1.0 stored, which have no time. */
export const noteEditSchema = z.object({
  recording: z.string(),
  /** An offered note was imported or came in a link. Its age is unknown, so it replaces nothing. */
  kind: z.enum(["saved", "deleted", "offered"]),
  note: noteSchema,
  editedAt: z.number().optional(),
  /** Why the library did not take it. It is not sent again, and stays until the user has seen it. */
  refusal: z.string().optional(),
});

export type NoteEdit = z.output<typeof noteEditSchema>;

/** `shared`: the library has these very words. `waiting`: they are yet to be sent. `local`: they will not be. */
export type NoteStatus = "shared" | "waiting" | "local";

export interface EditStorage {
  read(): readonly NoteEdit[];
  write(edits: NoteEdit[]): void;
}

/** The library has judged the edit itself, so sending it again would not help. */
const FINAL_STATUSES = [400, 409, 412, 413, 422];

const wordsOf = ({ text, range, guid, author }: Note): string =>
  JSON.stringify([text, range?.from, range?.to, guid, author]);
const isOfSameNote = (a: NoteEdit, b: NoteEdit): boolean =>
  a.recording === b.recording && a.note.id === b.note.id;
const isSameEdit = (a: NoteEdit, b: NoteEdit): boolean =>
  isOfSameNote(a, b) && a.kind === b.kind && wordsOf(a.note) === wordsOf(b.note);

export class NoteSync {
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly library: LibraryClient,
    private readonly storage: EditStorage,
  ) {}

  /** Queues what the user has just done. */
  edit(recording: string, kind: "saved" | "deleted", note: Note): void {
    const edit = { recording, kind, note, editedAt: Date.now() };
    this.storage.write([...this.storage.read().filter((each) => !isOfSameNote(each, edit)), edit]);
  }

  /** Queues notes that the library may lack. */
  offer(recording: string, notes: readonly Note[]): void {
    const queued = new Set(this.editsOf(recording).map(({ note }) => note.id));
    const offers = notes
      .filter(({ id }) => !queued.has(id))
      .map((note): NoteEdit => ({ recording, kind: "offered", note }));
    this.storage.write([...this.storage.read(), ...offers]);
  }

  /**
   * Sends the queued edits, then reads the library's notes, which are the same object for as long as they do not
   * change. Calls run one at a time. `sendError` says why edits are still waiting.
   */
  sync(recording: string, { mayWrite = true } = {}): Promise<{ shared: SharedNotes; sendError?: string }> {
    const result = this.running.then(async () => {
      const sendError = mayWrite ? await this.sendAll(recording) : undefined;
      return { shared: await this.library.notes(recording), sendError };
    });
    this.running = result.catch(() => undefined);
    return result;
  }

  /** The notes to keep in the browser: the library's version of each wins, unless an edit of it is waiting. */
  merge(recording: string, local: readonly Note[], shared: SharedNotes): Note[] {
    const waiting = this.waitingIn(recording);
    const edited = new Set(waiting.map(({ note }) => note.id));
    const deleted = new Set(shared.deleted.filter((id) => !edited.has(id)));
    const theirs = shared.notes.filter(({ id }) => !edited.has(id));
    return mergeNotes(theirs, local).filter(({ id }) => !deleted.has(id));
  }

  /** Gives a function for the status of each note. Until the library has answered, none counts as shared. */
  statusIn(recording: string, shared: SharedNotes | undefined): (note: Note) => NoteStatus {
    const waiting = new Set(this.waitingIn(recording).map(({ note }) => note.id));
    const held = new Map(shared?.notes.map((note) => [note.id, note]));
    return (note) => {
      const theirs = held.get(note.id);
      if (waiting.has(note.id)) return "waiting";
      return theirs && wordsOf(theirs) === wordsOf(note) ? "shared" : "local";
    };
  }

  /** Edits that the library did not take, for the user to make again or to dismiss. */
  refused(recording: string): NoteEdit[] {
    return this.editsOf(recording).filter(({ refusal }) => refusal !== undefined);
  }

  dismiss(edit: NoteEdit): void {
    this.storage.write(this.storage.read().filter((each) => !isSameEdit(each, edit)));
  }

  private editsOf(recording: string): NoteEdit[] {
    return this.storage.read().filter((edit) => edit.recording === recording);
  }

  private waitingIn(recording: string): NoteEdit[] {
    return this.editsOf(recording).filter(({ refusal }) => refusal === undefined);
  }

  private async sendAll(recording: string): Promise<string | undefined> {
    let sendError: string | undefined;
    for (const edit of this.waitingIn(recording)) {
      try {
        await this.send(edit);
        this.settle(edit);
      } catch (error) {
        const status = error instanceof LibraryError ? error.status : undefined;
        // The rest would fail as well. Any other failure holds up only its own edit.
        if (status === undefined || status === 401 || status > 500) return messageOf(error);
        if (FINAL_STATUSES.includes(status)) this.settle(edit, messageOf(error));
        else sendError ??= messageOf(error);
      }
    }
    return sendError;
  }

  private send({ recording, kind, note, editedAt = 0 }: NoteEdit): Promise<unknown> {
    const age = Math.max(Date.now() - editedAt, 0);
    if (kind === "deleted") return this.library.deleteNote(recording, note.id, { age });
    return this.library.saveNote(recording, note, kind === "offered" ? { onlyIfNew: true } : { age });
  }

  private settle(sent: NoteEdit, refusal?: string): void {
    const settled = (each: NoteEdit): NoteEdit[] => {
      if (!isOfSameNote(each, sent)) return [each];
      if (isSameEdit(each, sent) && each.editedAt === sent.editedAt)
        return refusal ? [{ ...each, refusal }] : [];
      // The library dates an edit by its arrival, so a slow request could otherwise beat the edit made after it.
      return [refusal ? each : { ...each, editedAt: Date.now() }];
    };
    this.storage.write(this.storage.read().flatMap(settled));
  }
}
