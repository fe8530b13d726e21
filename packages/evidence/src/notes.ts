import { enforceLimit, formatId, InputError, LIMITS, toGuid } from "@dreamscope/core";
import { z } from "zod";
import type { Note } from "./link/link";
import { parseJson } from "./link/serialisers";

const NOTES_FORMAT = "dreamscope-notes";
const NOTES_VERSION = 1;

/** Several pages: a longer text belongs in the review, not on a timeline. */
export const NOTE_LENGTH = 20_000;

const frame = z.int().min(0).max(LIMITS.frames.most);

export const noteSchema: z.ZodType<Note> = z.object({
  id: z.string().min(1),
  text: z.string().max(NOTE_LENGTH),
  range: z
    .object({ from: frame, to: frame })
    .refine(({ from, to }) => from <= to, "the range runs backwards")
    .optional(),
  guid: z
    .union([z.uint32(), z.string().regex(/^0x[0-9a-f]{1,8}$/i)])
    .transform((guid) => toGuid(Number(guid)))
    .optional(),
  author: z.string().optional(),
});

export interface NotesFile {
  /** The hash of the recording that the notes are about, or the hashes of the files behind it. */
  readonly recording?: string;
  readonly notes: readonly Note[];
}

export function writeNotesFile({ recording, notes }: NotesFile): string {
  const serialised = notes.map((note) => ({
    ...note,
    guid: note.guid === undefined ? undefined : formatId(note.guid),
  }));
  return `${JSON.stringify({ format: NOTES_FORMAT, version: NOTES_VERSION, recording, notes: serialised }, null, 2)}\n`;
}

const headSchema = z.object({ format: z.literal(NOTES_FORMAT), version: z.int() });
const bodySchema = z.object({ recording: z.string().optional(), notes: z.array(noteSchema) });

export function readNotesFile(content: string, file: string): NotesFile {
  enforceLimit("documentBytes", content.length, { file });
  const parse = <Value>(schema: z.ZodType<Value>, trouble: string): Value => {
    try {
      return parseJson(content, schema);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${trouble} (${error.reason})`, { file }) : error;
    }
  };
  const { version } = parse(headSchema, "not a Dreamscope notes file");
  if (version > NOTES_VERSION) {
    throw new InputError(`notes of version ${version} need a newer Dreamscope`, { file });
  }
  return parse(bodySchema, "a note cannot be read");
}

/** In the order of the timeline. Where both lists hold a note, the reader's own wording stays. */
export function mergeNotes(own: readonly Note[], others: readonly Note[]): Note[] {
  const byId = new Map([...others, ...own].map((note) => [note.id, note]));
  return [...byId.values()].sort((a, b) => (a.range?.from ?? -1) - (b.range?.from ?? -1));
}

/** What the note is on: "frame 12", "0x5000000A, frames 3–9". */
export function describeAnchor({ range, guid }: Pick<Note, "range" | "guid">): string {
  const frames =
    range && (range.from === range.to ? `frame ${range.from}` : `frames ${range.from}–${range.to}`);
  return (
    [guid === undefined ? undefined : formatId(guid), frames].filter(Boolean).join(", ") || "the recording"
  );
}
