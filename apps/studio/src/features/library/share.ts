import { type FrameRange, InputError } from "@dreamscope/core";
import { type Link, linkUrl } from "@dreamscope/evidence";
import type { RangeSettings } from "@dreamscope/workbench";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { formatBytes } from "../../ui/format";
import { LinkSubject } from "../links";
import { ABOUT, library } from "./library";
import { LibraryNotes } from "./shared-notes";

export interface UploadRequest {
  readonly link: Link;
  /** Null for the whole recording. */
  readonly range: FrameRange | null;
  readonly settings: RangeSettings;
}

export interface Shared {
  readonly link: Link;
  readonly short: string;
}

const DESCRIPTION_LENGTH = 200;

async function upload(
  studio: Studio,
  recording: OpenRecording,
  request: UploadRequest,
  signal: AbortSignal,
  onStep: (step: string) => void,
): Promise<Link> {
  const { link, range, settings } = request;
  // What the library holds already need not be read here at all.
  const unchanged = range === null && !settings.replaceNames && recording.id !== null;
  if (unchanged && recording.id && (await library.find(recording.id))) return link;
  const made = await studio.worker.ask(recording, "libraryUpload", link, range, settings);
  signal.throwIfAborted();
  if (await library.find(made.id)) return made.link;
  const { uploadLimit } = await studio.queryClient.fetchQuery(ABOUT);
  const size = formatBytes(made.file.size);
  if (made.file.size > uploadLimit) {
    throw new InputError(
      `${size} is over the library's limit of ${formatBytes(uploadLimit)}. Share fewer frames.`,
    );
  }
  onStep(`Uploading ${size}…`);
  const description = link.view.note?.slice(0, DESCRIPTION_LENGTH);
  await library.upload(
    made.id,
    { body: made.file, signal },
    { description, unknownLines: settings.unknownLines },
  );
  return made.link;
}

/** Puts the recording and the link's notes into the library, and gives the link to them there. */
export async function shareToLibrary(
  studio: Studio,
  recording: OpenRecording,
  request: UploadRequest,
  signal: AbortSignal,
  onStep: (step: string) => void,
): Promise<Shared> {
  const linkSubject = studio.state(LinkSubject);
  const subject = linkSubject.subject$.value;
  onStep("Preparing the recording…");
  const uploaded = await upload(studio, recording, request, signal, onStep);
  const { id = "" } = uploaded.data;
  const url = library.recordingUrl(id);
  const link = { ...uploaded, data: { ...uploaded.data, url, live: undefined } };
  onStep("Making the link…");
  // A copy with other names in it takes no later edits, which would give the names away.
  const key = request.settings.replaceNames ? undefined : subject?.identity.key;
  await studio.state(LibraryNotes).uploaded({ id, range: request.range ?? undefined }, link.notes, key);
  const short = await library.shorten(linkUrl(link, library.base));
  if (subject?.data.id === id && subject === linkSubject.subject$.value)
    linkSubject.subject$.next({ ...subject, data: { ...subject.data, url } });
  return { link, short };
}
