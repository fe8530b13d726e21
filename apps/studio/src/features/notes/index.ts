import type { Note } from "@dreamscope/evidence";
import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import type { Mark } from "../timeline";
import { noteCommands } from "./commands";
import { noteMarks } from "./marks";
import { NoteCount, Notes } from "./Notes";
import { NoteStore } from "./note-store";

export { type NoteChange, NoteStore } from "./note-store";

/** Notes on frames, ranges and entities. */
export const notesFeature: Feature = (studio) => {
  const store = studio.state(NoteStore);
  return {
    panels: [{ id: "notes", title: "Notes", area: "bottom", order: 80, Content: Notes, Badge: NoteCount }],
    commands: [{ heading: "Evidence", commands: noteCommands(studio), order: 51 }],
    timelineMarks: [
      { label: "Notes", order: 30, marks$: studio.latestOf<readonly Mark[]>(noteMarks(studio), []) },
    ],
    linkFields: [
      {
        read: () => ({ notes: store.notes$.value }),
        changes$: store.notes$,
        apply({ check, revisit }) {
          // The notes in this tab's history came from the browser's own, and those of a link are about its data only.
          if (!revisit && check.match !== "different") store.receiveNotes(check.link.notes);
        },
      },
    ],
  };
};

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** At the end of each note's row. */
    noteBadges: Part<{ readonly note: Note }>;
    /** Above the list of notes. */
    noteSummaries: Part;
  }
}
