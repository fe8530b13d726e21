import type { Command } from "../commands/command";
import { openDialog } from "../engine/dialog";
import { type Session, session$ } from "../engine/session";
import { pause } from "../engine/transport";
import { exportNotes, pickNotes, startNote } from "./notes";
import { pins$ } from "./pins";
import { savePicture } from "./saving/picture";
import { copyLink } from "./share/copy";
import { firstDraft, linkFor } from "./share/draft";

const onSession = (run: (session: Session) => Promise<void>) => (): unknown =>
  session$.value && run(session$.value);

const copy = (as: "link" | "Markdown"): Command["run"] =>
  onSession(async (session) => {
    pause();
    await copyLink((await linkFor(session, firstDraft(session))).link, as);
  });

export const EVIDENCE_COMMANDS: readonly Command[] = [
  { label: "Share: make an evidence link…", key: "Shift+l", run: () => openDialog("share") },
  { label: "Copy an evidence link", key: "Mod+Shift+c", run: copy("link") },
  { label: "Copy as Markdown", run: copy("Markdown") },
  { label: "Save a captioned picture", run: onSession(savePicture) },
  { label: "Save a clip, a range or an offline page…", run: () => openDialog("share") },
  { label: "Unpin all values", run: () => pins$.next([]) },
  { label: "Write a note", key: "n", run: startNote },
  { label: "Export the notes", run: exportNotes },
  { label: "Import notes…", run: pickNotes },
];
