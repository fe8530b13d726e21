import type { Draft, Emit, ImportOptions, InputError, SourceReport } from "@dreamscope/core";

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
  header?(stated: { readonly title?: string; readonly frameRate?: number | null }): void;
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

export interface ImportSummary extends Pick<SourceReport, "records" | "messages"> {
  /** Whole records passed over on purpose, such as other traffic; `skip` adds to it. */
  readonly ignored?: number;
  readonly counts?: SourceReport["counts"];
  readonly frames: number;
  readonly frameRate: number | null;
  readonly durationSeconds: number | null;
  readonly assumptions?: readonly string[];
  /** Where the file names itself. */
  readonly title?: string;
}

/** Parsers are pushed to, so a file that is still growing is read like one that is not. */
interface Format<Sample, Parser> {
  /** The name that `info` prints. */
  readonly format: string;
  /** Rises whenever the same file would give different events. */
  readonly version: number;
  recognises(sample: Sample): boolean;
  start(context: ImportContext): Parser & { finish(): ImportSummary };
}

export interface BinaryImporter extends Format<Uint8Array, { push(bytes: Uint8Array): void }> {
  readonly reads: "bytes";
}

/** Gets decoded lines, without their endings or colour codes, numbered from 1. */
export interface LineImporter
  extends Format<string, { line(text: string, number: number, terminated: boolean): void }> {
  readonly reads: "lines";
}

/** Gets one whole decoded text, which holds timeless geometry. */
export interface DocumentImporter extends Pick<Format<string, never>, "format" | "version" | "recognises"> {
  readonly reads: "document";
  parse(text: string, context: Pick<ImportContext, "file" | "warn">): Draft<"cell" | "object">;
}

export type Importer = BinaryImporter | LineImporter | DocumentImporter;
