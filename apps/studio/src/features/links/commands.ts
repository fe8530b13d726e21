import type { Command } from "../../model/contributions";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { PinStore } from "./pins";
import { savePicture } from "./saving/picture";
import { copyLink } from "./share/copy";
import { firstDraft, linkFor } from "./share/draft";

const onRecording = (studio: Studio, run: (recording: OpenRecording) => Promise<void>) => (): unknown =>
  studio.recording$.value && run(studio.recording$.value);

const copy = (studio: Studio, as: "link" | "Markdown"): Command["run"] =>
  onRecording(studio, async (recording) => {
    studio.player.pause();
    const shared = linkFor(studio, recording, firstDraft(studio, recording));
    await copyLink(
      studio,
      shared.then(({ link }) => link),
      as,
    );
    const { outside = [] } = await shared;
    if (outside.length > 0) studio.notices.notify(outside.join(" "), "warning");
  });

export const evidenceCommands = (studio: Studio): readonly Command[] => [
  { label: "Share: make an evidence link…", key: "Shift+l", run: () => studio.shell.openDialog("share") },
  { label: "Copy an evidence link", key: "Mod+Shift+c", run: copy(studio, "link") },
  { label: "Copy as Markdown", run: copy(studio, "Markdown") },
  {
    label: "Save a captioned picture",
    run: onRecording(studio, (recording) => savePicture(studio, recording)),
  },
  { label: "Save a clip, a range or an offline page…", run: () => studio.shell.openDialog("share") },
  { label: "Unpin all values", run: () => studio.state(PinStore).pins$.next([]) },
];
