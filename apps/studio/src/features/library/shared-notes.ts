import { type FrameRange, messageOf, rangesOverlap } from "@dreamscope/core";
import type { Note } from "@dreamscope/evidence";
import {
  type NoteEdit,
  type NoteStatus,
  NoteSync,
  noteEditSchema,
  type SharedNotes,
} from "@dreamscope/workbench";
import { QueryObserver, type QueryObserverResult } from "@tanstack/react-query";
import {
  BehaviorSubject,
  combineLatest,
  concatMap,
  distinctUntilChanged,
  exhaustMap,
  filter,
  fromEvent,
  interval,
  map,
  merge,
  Observable,
  of,
  pairwise,
  startWith,
  switchMap,
} from "rxjs";
import { z } from "zod";
import { FeatureState } from "../../model/feature";
import { LinkSubject, type Subject } from "../links";
import { type NoteChange, NoteStore } from "../notes";
import { ABOUT, library } from "./library";

const POLL_MS = 4000;

/** A recording in the library. `range` is set where only those frames were uploaded. */
const targetSchema = z.object({ id: z.string(), range: z.object({ from: z.int(), to: z.int() }).optional() });

type Target = z.output<typeof targetSchema>;
type Poll = Awaited<ReturnType<NoteSync["sync"]>>;

/** How the notes on the open recording stand with the library. */
interface Sharing {
  /** The recording in the library that takes them; absent if there is none. */
  readonly id?: string;
  /** Set where the library has only these frames. */
  readonly range?: FrameRange;
  /** Gives undefined until the library has answered. */
  readonly statusOf: (note: Note) => NoteStatus | undefined;
  readonly waiting: number;
  /** Why edits are waiting, or the team's notes cannot be read. */
  readonly problem?: string;
  readonly refused: readonly NoteEdit[];
}

const NOT_SHARED: Sharing = { statusOf: () => "local", waiting: 0, refused: [] };

const queryKeyOf = (id: string): string[] => ["library", "notes", id];

/** Sends note edits to the library, and takes in the team's. */
export class LibraryNotes extends FeatureState {
  private readonly subject$ = this.studio.state(LinkSubject).subject$;
  private readonly noteStore = this.studio.state(NoteStore);
  private readonly queryClient = this.studio.queryClient;
  /** Edits that the library has not taken yet. They outlast a reload and an outage. */
  private readonly unsent$ = this.studio.preferences.remembered("unsent-notes", z.array(noteEditSchema), []);
  /** Where each recording's notes go, by the key of its identity. So they still do after an upload made a new hash. */
  private readonly targets$ = this.studio.preferences.remembered<Record<string, Target>>(
    "library-recordings",
    z.record(z.string(), targetSchema),
    {},
  );
  private readonly noteSync = new NoteSync(library, {
    read: () => this.unsent$.value,
    write: (edits) => {
      for (const { note } of edits) this.queued.add(note.id);
      this.unsent$.next(edits);
    },
  });
  /** The notes that this page has queued. The library may have them although its last answer lacks them. */
  private readonly queued = new Set<string>();
  readonly sharing$ = new BehaviorSubject(NOT_SHARED);

  start(): void {
    const target$ = combineLatest([this.subject$, this.targets$]).pipe(
      map(
        ([subject]) => subject && { key: subject.identity.key, id: this.targetOf(subject.identity.key)?.id },
      ),
      distinctUntilChanged((a, b) => a?.key === b?.key && a?.id === b?.id),
    );
    this.own(merge(this.subject$, fromEvent(window, "focus")).subscribe(() => void this.lookUp()));
    this.own(
      target$
        .pipe(switchMap((target) => this.follow(target)))
        .subscribe((sharing) => this.sharing$.next(sharing)),
    );
    this.own(this.noteStore.changes$.pipe(concatMap((change) => this.queue(change))).subscribe());
    this.own(
      interval(POLL_MS)
        .pipe(
          filter(() => this.mayWrite()),
          exhaustMap(() => this.sendOthers()),
        )
        .subscribe(),
    );
  }

  /** Sends the notes of an upload. With `key`, that recording's later edits go there too. */
  async uploaded(target: Target, notes: readonly Note[], key?: string): Promise<void> {
    const { id } = target;
    const held = await library.notes(id);
    const known = new Set([...held.notes.map((note) => note.id), ...held.deleted]);
    this.noteSync.offer(
      id,
      notes.filter((note) => !known.has(note.id)),
    );
    // An excerpt does not take the place of the whole, which the team has too.
    const before = key === undefined ? undefined : this.targetOf(key);
    if (key !== undefined && !(target.range && before && !before.range)) this.setTarget(key, target);
    const { sendError } = await this.noteSync.sync(id);
    if (sendError)
      throw new Error(`The recording is in the library, but its notes are not yet: ${sendError}`);
    this.refresh(id);
  }

  /** Gives the team a note that was only in this browser. */
  share(note: Note): void {
    const { id } = this.sharing$.value;
    if (!id) return;
    this.noteSync.offer(id, [note]);
    this.refresh(id);
  }

  /** Makes a refused edit again, so that it is the latest. */
  insist(edit: NoteEdit): void {
    this.noteSync.edit(edit.recording, edit.kind === "deleted" ? "deleted" : "saved", edit.note);
    if (edit.kind === "deleted") this.noteStore.deleteNote(edit.note);
    else this.noteStore.saveNote(edit.note);
  }

  dismiss(edit: NoteEdit): void {
    this.noteSync.dismiss(edit);
  }

  private targetOf(key: string): Target | undefined {
    return this.targets$.value[`of ${key}`];
  }

  private setTarget(key: string, target: Target): void {
    if (this.targetOf(key)?.id !== target.id)
      this.targets$.next({ ...this.targets$.value, [`of ${key}`]: target });
  }

  private mayWrite(): boolean {
    return this.queryClient.getQueryData(ABOUT.queryKey)?.access === "write";
  }

  private refresh(id: string): void {
    void this.queryClient.invalidateQueries({ queryKey: queryKeyOf(id) });
  }

  /** Decides by content whether the library has the open recording, however it was opened. */
  private async lookUp(subject: Subject | null = this.subject$.value): Promise<void> {
    const { id, url } = subject?.data ?? {};
    if (!subject || !id || this.targetOf(subject.identity.key)?.id === id) return;
    // During an outage it is asked again at the next edit.
    const isThere = url === library.recordingUrl(id) || (await library.find(id).catch(() => undefined));
    if (isThere) this.setTarget(subject.identity.key, { id });
  }

  private poll(id: string): Observable<QueryObserverResult<Poll>> {
    const observer = new QueryObserver<Poll>(this.queryClient, {
      queryKey: queryKeyOf(id),
      queryFn: () => this.noteSync.sync(id, { mayWrite: this.mayWrite() }),
      // Without the token every request would be refused. Signing in starts it again.
      refetchInterval: () => this.queryClient.getQueryData(ABOUT.queryKey)?.access !== "none" && POLL_MS,
      staleTime: 0,
      gcTime: 0,
      notifyOnChangeProps: ["data", "error"],
    });
    return new Observable((subscriber) => {
      subscriber.next(observer.getCurrentResult());
      return observer.subscribe((result) => subscriber.next(result));
    });
  }

  private follow(target: { key: string; id?: string } | null): Observable<Sharing> {
    const { key, id } = target ?? {};
    if (key === undefined || !id) return of(NOT_SHARED);
    let merged: Poll | undefined;
    // An edit that has just been sent shows as waiting until the answer that holds it.
    const edited$ = this.unsent$.pipe(
      pairwise(),
      filter(
        ([before, now]) =>
          now.length >= before.length ||
          !this.queryClient.isFetching({ queryKey: queryKeyOf(id) }) ||
          before.some(({ refusal }) => refusal),
      ),
      startWith(null),
    );
    return combineLatest([this.poll(id), edited$]).pipe(
      map(([{ data, error }]) => {
        // Only a fresh answer is merged: an older one lacks the edit that has just been sent.
        if (data && data !== merged && this.subject$.value?.identity.key === key) {
          merged = data;
          this.noteStore.replaceNotes(this.noteSync.merge(id, this.noteStore.notes$.value, data.shared));
        }
        const problem = error ? messageOf(error) : data?.sendError;
        return { ...this.describe(id, data?.shared, problem), range: this.targetOf(key)?.range };
      }),
    );
  }

  private describe(id: string, shared: SharedNotes | undefined, problem?: string): Sharing {
    const statusOf = this.noteSync.statusIn(id, shared);
    const refused = this.noteSync.refused(id);
    const waiting = this.unsent$.value.filter(({ recording }) => recording === id).length - refused.length;
    const known = (status: NoteStatus) => (shared || status === "waiting" ? status : undefined);
    return { id, statusOf: (note) => known(statusOf(note)), waiting, problem, refused };
  }

  private async queue({ key, kind, notes }: NoteChange): Promise<void> {
    if (!this.targetOf(key) && this.subject$.value?.identity.key === key) await this.lookUp();
    const target = this.targetOf(key);
    if (!target) return;
    const { id, range } = target;
    const shared = this.queryClient.getQueryData<Poll>(queryKeyOf(id))?.shared;
    if (kind === "imported") {
      const statusOf = this.noteSync.statusIn(id, shared);
      this.noteSync.offer(
        id,
        notes.filter((note) => isWithin(note, range) && statusOf(note) === "local"),
      );
    } else {
      // A note that the user has kept to this browser stays here when it is changed.
      const goes = (note: Note): boolean =>
        kind === "added" ? isWithin(note, range) : this.mayHave(id, shared, note);
      for (const note of notes.filter(goes))
        this.noteSync.edit(id, kind === "deleted" ? "deleted" : "saved", note);
    }
    this.refresh(id);
  }

  private mayHave(id: string, shared: SharedNotes | undefined, note: Note): boolean {
    return (
      !shared ||
      this.queued.has(note.id) ||
      shared.deleted.includes(note.id) ||
      shared.notes.some((each) => each.id === note.id) ||
      this.unsent$.value.some((edit) => edit.recording === id && edit.note.id === note.id)
    );
  }

  /** Edits also wait for recordings that have been closed since. */
  private async sendOthers(): Promise<void> {
    const waiting = this.unsent$.value.filter(({ refusal }) => refusal === undefined);
    for (const id of new Set(waiting.map(({ recording }) => recording))) {
      if (id !== this.sharing$.value.id) await this.noteSync.sync(id).catch(() => undefined);
    }
  }
}

const isWithin = (note: Note, range?: FrameRange): boolean =>
  !range || !note.range || rangesOverlap(note.range, range);
