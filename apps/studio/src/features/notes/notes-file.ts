import { decodeText, enforceLimit } from "@dreamscope/core";
import { readNotesFile } from "@dreamscope/evidence";
import { pickFiles } from "../../bindings/files";
import type { Studio } from "../../model/studio";
import { plural } from "../../ui/format";
import type { NamedFile } from "../../worker/protocol";
import { LinkSubject, shiftFrom } from "../links";
import { NoteStore } from "./note-store";
import { shiftNotes } from "./stored-notes";

export async function importNotes(studio: Studio, { name, file }: NamedFile): Promise<void> {
  enforceLimit("documentBytes", file.size, { file: name });
  const { recording, notes } = readNotesFile(
    await decodeText(new Uint8Array(await file.arrayBuffer())),
    name,
  );
  const identity = studio.state(LinkSubject).subject$.value?.identity;
  if (!identity) throw new Error(`Open a recording before you import ${name}.`);
  const shift = recording ? shiftFrom(recording, identity, true) : 0;
  function accept(): void {
    const store = studio.state(NoteStore);
    const added = store.importNotes(shiftNotes(notes, typeof shift === "number" ? shift : 0));
    studio.notices.notify(`Imported ${plural(added, "new note")}.`);
  }
  if (typeof shift === "number") return accept();
  const whose =
    shift === "unplaced"
      ? "one of these files alone, whose frames are counted differently"
      : "another recording";
  studio.notices.notify(`${name} holds the notes of ${whose}.`, "error", {
    label: "Import them anyway",
    run: accept,
  });
}

export async function pickNotes(studio: Studio): Promise<void> {
  for (const file of await pickFiles()) await importNotes(studio, file);
}
