import { useMemo } from "react";
import { useSession } from "../../engine/session";
import { useValue } from "../../engine/use-value";
import { notes$, showNote } from "../../links/notes";
import type { Mark } from "../timeline/marks";

/** A note on an entity alone stands where the entity first appears. */
export function useNoteMarks(): readonly Mark[] {
  const notes = useValue(notes$);
  const { entities } = useSession().directory;
  return useMemo(
    () =>
      notes.map((note): Mark => {
        const { range, guid, text } = note;
        const frame = range?.from ?? entities.find((entity) => entity.guid === guid)?.lifetimes[0]?.from ?? 0;
        const to = range && range.to > range.from ? range.to : undefined;
        return { frame, to, tone: "accent", text, guid, run: () => showNote(note) };
      }),
    [notes, entities],
  );
}
