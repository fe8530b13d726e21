import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";
import { NoteStore } from "./note-store";
import { pickNotes } from "./notes-file";

export const noteCommands = (studio: Studio): readonly Command[] => [
  { label: "Write a note", key: "n", run: () => studio.state(NoteStore).startNote() },
  { label: "Export the notes", run: () => studio.state(NoteStore).exportNotes() },
  { label: "Import notes…", run: () => pickNotes(studio) },
];
