import type { Note } from "@dreamscope/evidence";
import type { Directory } from "@dreamscope/recording";
import { combineLatest, distinctUntilChanged, map, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import type { Mark } from "../timeline";
import { NoteStore, showNote } from "./note-store";

/** A note on an entity alone stands where the entity first appears. */
function markOf(studio: Studio, note: Note, entities: Directory["entities"] = []): Mark {
  const { range, guid, text } = note;
  const frame = range?.from ?? entities.find((entity) => entity.guid === guid)?.lifetimes[0]?.from ?? 0;
  const to = range && range.to > range.from ? range.to : undefined;
  return { frame, to, tone: "accent", text, guid, run: () => showNote(studio, note) };
}

export function noteMarks(studio: Studio): Observable<Mark[]> {
  const entities$ = studio.recording$.pipe(
    map((recording) => recording?.directory.entities),
    distinctUntilChanged(),
  );
  return combineLatest([studio.state(NoteStore).notes$, entities$]).pipe(
    map(([notes, entities]) => notes.map((note) => markOf(studio, note, entities))),
  );
}
