import type {
  Client,
  Draft,
  Emit,
  ImportOptions,
  InputError,
  Manifest,
  SourceReport,
} from "@dreamscope/core";

/** A file, from a disk, a drop or a pipe. */
export interface Input {
  readonly name: string;
  /** Null for a stream or a file that is still growing, which is then read without waiting for more. */
  readonly size: number | null;
  /** Reads it from the start. */
  chunks(): AsyncIterable<Uint8Array>;
}

/** Told at once of what the manifest says only at the end, which a live input may be hours from. */
export interface ImportListener {
  header?(stated: {
    readonly title?: string;
    readonly frameRate?: number | null;
    readonly client?: Client;
  }): void;
  skipped?(problem: InputError): void;
}

export interface ImportContext extends Pick<ImportListener, "header"> {
  readonly file: string;
  readonly options: ImportOptions;
  /** This file's place among the manifest's sources. An event that already has it is spared a copy. */
  readonly source?: number;
  /** Frames never go down. The caller adds the event's `source`. */
  readonly emit: Emit;
  /** Counts a record that cannot be read, and lists it with its cause. */
  skip(record: number, cause: string): void;
  warn(message: string): void;
}

export interface FileSummary extends Pick<SourceReport, "records" | "messages"> {
  /** Whole records passed over on purpose, such as other traffic; `skip` adds to it. */
  readonly ignored?: number;
  readonly counts?: SourceReport["counts"];
}

/** Of a session in several files, the tallies are the last file's and the rest is the whole session's. */
export interface ImportSummary extends FileSummary, Pick<Manifest, "players" | "startTime" | "join"> {
  readonly frames: number;
  readonly frameRate: number | null;
  readonly durationSeconds: number | null;
  readonly assumptions?: readonly string[];
  /** Where the file names itself. */
  readonly title?: string;
  /** Why it gave nothing to show or check. It is then listed as left out, and the importer warns of it. */
  readonly unusable?: string;
}

/** Parsers are pushed to, so a file that is still growing is read like one that is not. */
export interface Parser {
  /**
   * The file has ended, and the session's next part follows. Returns the ended file's tallies. The new context
   * is for the new file's records; the old one still takes what is left of the old file's.
   */
  nextPart?(context: ImportContext): FileSummary;
  /** A live input has paused, so whatever is held back should be emitted. */
  flush?(): void;
  finish(): ImportSummary;
}

interface Format<Sample, FormatParser extends Parser> {
  /** The name that `info` prints. */
  readonly format: string;
  /** Rises whenever the same file would give different events. */
  readonly version: number;
  /** Set where only one client writes the format. Its rules then apply, unless the user chose. */
  readonly client?: Client;
  recognises(sample: Sample, name?: string): boolean;
  /** Files with an equal `series` are read end to end by one parser, by rising `order`. `head` is the file's start. */
  partOf?(name: string, head: Uint8Array): { readonly series: string; readonly order: number } | undefined;
  /** Whether the named file is expected beside this format's `file`, and is no input. */
  liesBeside?(name: string, file: string): boolean;
  /** What to say of a file that no format recognises, where its name suggests this one. */
  explainForeign?(name: string): string | undefined;
  start(context: ImportContext): FormatParser;
}

export interface BinaryImporter extends Format<Uint8Array, Parser & { push(bytes: Uint8Array): void }> {
  readonly reads: "bytes";
}

/** Gets decoded lines, without their endings or colour codes, numbered from 1. */
export interface LineParser extends Parser {
  line(text: string, number: number, terminated: boolean): void;
}

export interface LineImporter extends Format<string, LineParser> {
  readonly reads: "lines";
}

/** Gets one whole decoded text, which holds timeless geometry. */
export interface DocumentImporter extends Omit<Format<string, never>, "start"> {
  readonly reads: "document";
  parse(text: string, context: Pick<ImportContext, "file" | "warn">): Draft<"cell" | "object">;
}

export type Importer = BinaryImporter | LineImporter | DocumentImporter;
