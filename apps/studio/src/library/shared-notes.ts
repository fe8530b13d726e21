import { noteSchema } from "@dreamscope/evidence";
import type { SharedNotes } from "@dreamscope/workbench";
import { QueryObserver } from "@tanstack/react-query";
import { distinctUntilChanged, EMPTY, map, Observable, switchMap } from "rxjs";
import { z } from "zod";
import { notify } from "../engine/notices";
import { remembered } from "../engine/preferences";
import { queryClient } from "../engine/use-ask";
import { adoptNotes, noteEdits$ } from "../links/notes";
import { type Subject, subject$ } from "../links/subject";
import { ABOUT, IN_LIBRARY, library } from "./library";

const POLL_MS = 4000;

const editSchema = z.object({ recording: z.string(), kind: z.enum(["saved", "deleted"]), note: noteSchema });

/** Edits that the library has not taken yet. They outlast a reload and an outage. */
export const unsent$ = remembered<z.output<typeof editSchema>[]>("unsent-notes", z.array(editSchema), []);

/** The recording whose notes are shared. A local copy of the same data keeps its notes to itself. */
export function sharedId(subject: Subject | null): string | undefined {
  const { id, url } = subject?.data ?? {};
  return IN_LIBRARY && id && url === library.recordingUrl(id) && subject?.check?.match !== "different"
    ? id
    : undefined;
}

const unsentOf = (id: string) => unsent$.value.filter(({ recording }) => recording === id);

async function exchange(id: string): Promise<SharedNotes> {
  const mayWrite = queryClient.getQueryData(ABOUT.queryKey)?.access === "write";
  for (const edit of mayWrite ? unsentOf(id) : []) {
    const sending =
      edit.kind === "saved" ? library.saveNote(id, edit.note) : library.deleteNote(id, edit.note.id);
    // One that fails is tried again next time, and holds up no other.
    await sending.then(
      () => unsent$.next(unsent$.value.filter((each) => each !== edit)),
      () => undefined,
    );
  }
  return library.notes(id);
}

let lastExchange: Promise<unknown> = Promise.resolve();

/** In turn, so that an older wording never overtakes a newer one. */
function exchangeInTurn(id: string): Promise<SharedNotes> {
  const result = lastExchange.then(() => exchange(id));
  lastExchange = result.catch(() => undefined);
  return result;
}

const keyOf = (id: string): string[] => ["library", "notes", id];

function notesOf(id: string): Observable<SharedNotes> {
  const observer = new QueryObserver(queryClient, {
    queryKey: keyOf(id),
    queryFn: () => exchangeInTurn(id),
    refetchInterval: POLL_MS,
    staleTime: 0,
    gcTime: 0,
    structuralSharing: true,
    notifyOnChangeProps: ["data"],
  });
  return new Observable((subscriber) => observer.subscribe(({ data }) => data && subscriber.next(data)));
}

export function shareNotes(): void {
  subject$
    .pipe(
      map(sharedId),
      distinctUntilChanged(),
      switchMap((id) => (id ? notesOf(id).pipe(map((shared) => ({ id, ...shared }))) : EMPTY)),
    )
    .subscribe(({ id, notes, deleted }) => {
      const isSettled = (noteId: string): boolean => !unsentOf(id).some(({ note }) => note.id === noteId);
      adoptNotes(
        notes.filter((note) => isSettled(note.id)),
        deleted.filter(isSettled),
      );
    });

  noteEdits$.subscribe((edit) => {
    const recording = sharedId(subject$.value);
    if (!recording) return;
    const others = unsent$.value.filter(
      (each) => each.recording !== recording || each.note.id !== edit.note.id,
    );
    unsent$.next([...others, { recording, ...edit }]);
    if (queryClient.getQueryData(ABOUT.queryKey)?.access !== "write") {
      notify("The change stays in this browser until you give the library's token.", "warning");
    }
    void queryClient.invalidateQueries({ queryKey: keyOf(recording) });
  });
}
