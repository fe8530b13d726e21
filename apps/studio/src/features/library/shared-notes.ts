import { noteSchema } from "@dreamscope/evidence";
import type { SharedNotes } from "@dreamscope/workbench";
import { QueryObserver } from "@tanstack/react-query";
import { distinctUntilChanged, EMPTY, map, Observable, switchMap } from "rxjs";
import { z } from "zod";
import { FeatureState } from "../../model/feature";
import { isInLibrary } from "../../model/served";
import { LinkSubject, type Subject } from "../links";
import { NoteStore } from "../notes";
import { ABOUT, library } from "./library";

const POLL_MS = 4000;

const editSchema = z.object({ recording: z.string(), kind: z.enum(["saved", "deleted"]), note: noteSchema });

/** The recording whose notes are shared. A local copy of the same data keeps its notes to itself. */
export function sharedId(subject: Subject | null): string | undefined {
  const { id, url } = subject?.data ?? {};
  return isInLibrary() && id && url === library.recordingUrl(id) && subject?.check?.match !== "different"
    ? id
    : undefined;
}

const keyOf = (id: string): string[] => ["library", "notes", id];

/** Sends note edits to the library, and takes in the team's. */
export class LibraryNotes extends FeatureState {
  private readonly linkSubject = this.studio.state(LinkSubject);
  private readonly noteStore = this.studio.state(NoteStore);
  /** Edits that the library has not taken yet. They outlast a reload and an outage. */
  readonly unsent$ = this.studio.preferences.remembered<z.output<typeof editSchema>[]>(
    "unsent-notes",
    z.array(editSchema),
    [],
  );
  private lastExchange: Promise<unknown> = Promise.resolve();

  private unsentOf(id: string) {
    return this.unsent$.value.filter(({ recording }) => recording === id);
  }

  private async exchange(id: string): Promise<SharedNotes> {
    const mayWrite = this.studio.queryClient.getQueryData(ABOUT.queryKey)?.access === "write";
    for (const edit of mayWrite ? this.unsentOf(id) : []) {
      const sending =
        edit.kind === "saved" ? library.saveNote(id, edit.note) : library.deleteNote(id, edit.note.id);
      // One that fails is tried again next time, and holds up no other.
      await sending.then(
        () => this.unsent$.next(this.unsent$.value.filter((each) => each !== edit)),
        () => undefined,
      );
    }
    return library.notes(id);
  }

  /** In turn, so that an older wording never overtakes a newer one. */
  private exchangeInTurn(id: string): Promise<SharedNotes> {
    const result = this.lastExchange.then(() => this.exchange(id));
    this.lastExchange = result.catch(() => undefined);
    return result;
  }

  private notesOf(id: string): Observable<SharedNotes> {
    const observer = new QueryObserver(this.studio.queryClient, {
      queryKey: keyOf(id),
      queryFn: () => this.exchangeInTurn(id),
      refetchInterval: POLL_MS,
      staleTime: 0,
      gcTime: 0,
      structuralSharing: true,
      notifyOnChangeProps: ["data"],
    });
    return new Observable((subscriber) => observer.subscribe(({ data }) => data && subscriber.next(data)));
  }

  shareNotes(): void {
    this.own(
      this.linkSubject.subject$.subscribe((subject) =>
        this.noteStore.shared$.next(sharedId(subject) !== undefined),
      ),
    );
    this.own(
      this.linkSubject.subject$
        .pipe(
          map(sharedId),
          distinctUntilChanged(),
          switchMap((id) => (id ? this.notesOf(id).pipe(map((shared) => ({ id, ...shared }))) : EMPTY)),
        )
        .subscribe(({ id, notes, deleted }) => {
          const isSettled = (noteId: string): boolean =>
            !this.unsentOf(id).some(({ note }) => note.id === noteId);
          this.noteStore.adoptNotes(
            notes.filter((note) => isSettled(note.id)),
            deleted.filter(isSettled),
          );
        }),
    );

    this.own(
      this.noteStore.noteEdits$.subscribe((edit) => {
        const recording = sharedId(this.linkSubject.subject$.value);
        if (!recording) return;
        const others = this.unsent$.value.filter(
          (each) => each.recording !== recording || each.note.id !== edit.note.id,
        );
        this.unsent$.next([...others, { recording, ...edit }]);
        if (this.studio.queryClient.getQueryData(ABOUT.queryKey)?.access !== "write") {
          this.studio.notices.notify(
            "The change stays in this browser until you give the library's token.",
            "warning",
          );
        }
        void this.studio.queryClient.invalidateQueries({ queryKey: keyOf(recording) });
      }),
    );
  }
}
