import { type FrameRange, InputError } from "@dreamscope/core";
import { type Link, linkUrl } from "@dreamscope/evidence";
import type { RangeSettings } from "@dreamscope/workbench";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { formatBytes } from "../../ui/format";
import { LinkSubject } from "../links";
import { ABOUT, library } from "./library";

export interface Order {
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
  order: Order,
  signal: AbortSignal,
  tell: (step: string) => void,
): Promise<Link> {
  const { link, range, settings } = order;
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
  tell(`Uploading ${size}…`);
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
  order: Order,
  signal: AbortSignal,
  tell: (step: string) => void,
): Promise<Shared> {
  const linkSubject = studio.state(LinkSubject);
  tell("Preparing the recording…");
  const uploaded = await upload(studio, recording, order, signal, tell);
  const { id = "" } = uploaded.data;
  const url = library.recordingUrl(id);
  const link = { ...uploaded, data: { ...uploaded.data, url, live: undefined } };
  tell("Making the link…");
  const held = await library.notes(id);
  const known = new Set([...held.notes.map((note) => note.id), ...held.deleted]);
  for (const note of link.notes) if (!known.has(note.id)) await library.saveNote(id, note);
  const short = await library.shorten(linkUrl(link, library.base));
  const subject = linkSubject.subject$.value;
  if (subject?.data.id === id) linkSubject.subject$.next({ ...subject, data: { ...subject.data, url } });
  return { link, short };
}
