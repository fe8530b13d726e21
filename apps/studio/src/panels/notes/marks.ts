import type { Note } from "@dreamscope/evidence";
import type { Directory } from "@dreamscope/recording";
import { combineLatest, distinctUntilChanged, map, type Observable } from "rxjs";
import { session$ } from "../../engine/session";
import { notes$, showNote } from "../../links/notes";
import type { Mark } from "../timeline/marks";

/** A note on an entity alone stands where the entity first appears. */
function markOf(note: Note, entities: Directory["entities"] = []): Mark {
  const { range, guid, text } = note;
  const frame = range?.from ?? entities.find((entity) => entity.guid === guid)?.lifetimes[0]?.from ?? 0;
  const to = range && range.to > range.from ? range.to : undefined;
  return { frame, to, tone: "accent", text, guid, run: () => showNote(note) };
}

const entities$ = session$.pipe(
  map((session) => session?.directory.entities),
  distinctUntilChanged(),
);

export const noteMarks$: Observable<Mark[]> = combineLatest([notes$, entities$]).pipe(
  map(([notes, entities]) => notes.map((note) => markOf(note, entities))),
);
