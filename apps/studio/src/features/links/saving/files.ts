import type { FrameRange } from "@dreamscope/core";
import { encodeLink, type Link } from "@dreamscope/evidence";
import type { RangeSettings } from "@dreamscope/workbench";
import type { OpenRecording } from "../../../model/recordings";
import type { Studio } from "../../../model/studio";
import { download } from "../../../ui/download";
import { formatBytes } from "../../../ui/format";
import { isPart } from "../open-link";
import { pageCarrying } from "../standalone";

/** The page holds it as text, which a browser must parse before it shows anything. */
const MOST_CARRIED_BYTES = 100_000_000;

/** A title may hold a player's name, and usually is a file's. */
export function fileName(
  { manifest }: OpenRecording,
  { from, to }: FrameRange,
  settings: RangeSettings = {},
): string {
  const stem =
    settings.replaceNames || settings.hideFileNames
      ? "recording"
      : manifest.title.replace(/.*[\\/]|\.\w{1,6}$/g, "").slice(0, 80);
  return `${stem}-${from === to ? from : `${from}-${to}`}`;
}

export async function saveRecording(
  studio: Studio,
  recording: OpenRecording,
  range: FrameRange,
  settings: RangeSettings,
  signal: AbortSignal,
): Promise<void> {
  const file = await studio.worker.ask(recording, "recordingFile", range, settings);
  signal.throwIfAborted();
  download(`${fileName(recording, range, settings)}.mcap`, file);
}

export async function saveHtml(
  studio: Studio,
  recording: OpenRecording,
  named: Link,
  range: FrameRange,
  fitted: boolean,
  settings: RangeSettings,
  signal: AbortSignal,
): Promise<void> {
  const { file, link, whole } = await studio.worker.ask(
    recording,
    "recordingWithLink",
    named,
    range,
    fitted,
    settings,
  );
  if (file.size > MOST_CARRIED_BYTES) {
    throw new Error(
      `These frames take ${formatBytes(file.size)}, and a page holds at most ${formatBytes(MOST_CARRIED_BYTES)}. Take fewer, or save a recording.`,
    );
  }
  const page = await pageCarrying(
    `#${encodeLink(whole ? link : { ...link, compare: undefined })}`,
    file,
    whole && !isPart(recording),
  );
  signal.throwIfAborted();
  download(`${fileName(recording, range, settings)}.html`, page);
}
