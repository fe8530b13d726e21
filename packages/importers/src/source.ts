import {
  type Draft,
  type Emit,
  enforceLimit,
  type ImportOptions,
  InputError,
  nativeSha256,
  overLimit,
  type SourceReport,
} from "@dreamscope/core";
import { createSHA256 } from "hash-wasm";
import type { ImportContext, Importer, ImportListener, ImportSummary } from "./importer";
import { type Recognised, recognise } from "./reading/recognise";
import { splitLines, withoutTerminalCodes } from "./reading/text";
import type { Member } from "./reading/unpack";

/** A file being parsed. */
export interface Reader {
  /** Parses the next piece, and returns false once the file has ended. */
  step(): Promise<boolean>;
  /** What it held, once it has ended. */
  outcome(): { report: SourceReport; summary: ImportSummary };
}

/** A file whose format is known. */
export interface Source {
  readonly name: string;
  readonly live: boolean;
  readonly importer: Importer;
  start(index: number, emit: Emit): Reader;
}

export interface SourceSettings {
  readonly formats: readonly Importer[];
  readonly options: ImportOptions;
  readonly listener?: ImportListener;
  warn(message: string): void;
  /** Gives a document's geometry its envelope. */
  place(geometry: Draft<"cell" | "object">, index: number): void;
}

/** The rest are counted. A file of junk must not make a manifest as large as itself. */
const PROBLEMS_LISTED = 200;

type Step = () => Promise<ImportSummary | undefined>;

function stepping<Part>(
  parts: AsyncGenerator<Part>,
  push: (part: Part) => void,
  end: () => ImportSummary,
): Step {
  return async () => {
    const next = await parts.next();
    if (next.done) return end();
    push(next.value);
    return undefined;
  };
}

function parse(
  found: Recognised,
  context: ImportContext,
  place: (draft: Draft<"cell" | "object">) => void,
): Step {
  if ("bytes" in found) {
    const parser = found.importer.start(context);
    return stepping(
      found.bytes,
      (bytes) => parser.push(bytes),
      () => parser.finish(),
    );
  }
  const { importer, text } = found;
  if (importer.reads === "lines") {
    const parser = importer.start(context);
    const lines = splitLines({
      line: (line, number, terminated) => parser.line(line, number, terminated),
      overlong: (number) => context.skip(number, overLimit("lineLength")),
    });
    return stepping(text, lines.push, () => {
      lines.end();
      return parser.finish();
    });
  }
  let whole = "";
  const gather = (part: string): void => {
    whole += part;
    enforceLimit("documentBytes", whole.length, { file: context.file });
  };
  return stepping(text, gather, () => {
    place(importer.parse(withoutTerminalCodes(whole), context));
    return { records: 1, frames: 0, frameRate: null, durationSeconds: null };
  });
}

function describeProblems(unit: string, count: number, first: SourceReport["problems"][number]): string {
  const [howMany, which] = count === 1 ? [`1 ${unit}`, ""] : [`${count} ${unit}s`, "The first is "];
  return `${howMany} could not be read${which ? ". " : ": "}${which}${unit} ${first.record}: ${first.cause}`;
}

/** The size and hash are of the unpacked content, so a file and its gzip count as the same input. */
export async function openSource(member: Member, settings: SourceSettings): Promise<Source> {
  const { name, live } = member;
  const hash = nativeSha256() ?? (await createSHA256());
  let bytes = 0;
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const piece of member.stream) {
      hash.update(piece);
      bytes += piece.length;
      yield piece;
    }
  }
  const found = await recognise({ name, live, stream: hashed() }, settings.formats);
  const { importer } = found;
  const unit = importer.reads === "bytes" ? "record" : "line";
  const warn = (message: string): void =>
    settings.warn(message.includes(name) ? message : `${name}: ${message}`);

  function start(index: number, emit: Emit): Reader {
    const problems: SourceReport["problems"] = [];
    let unread = 0;
    let outcome: ReturnType<Reader["outcome"]> | undefined;
    const context: ImportContext = {
      file: name,
      options: settings.options,
      source: index,
      emit: (event) => emit(event.source === index ? event : { ...event, source: index }),
      warn,
      header: settings.listener?.header,
      skip(record, cause) {
        settings.listener?.skipped?.(new InputError(cause, { file: name, place: `${unit} ${record}` }));
        if (unread++ < PROBLEMS_LISTED) problems.push({ record, cause });
      },
    };
    const step = parse(found, context, (geometry) => settings.place(geometry, index));

    function close(summary: ImportSummary): void {
      const { records, messages, ignored = 0, counts = {} } = summary;
      if (problems[0]) warn(describeProblems(unit, unread, problems[0]));
      const identity = { name, format: importer.format, importerVersion: importer.version };
      const tallies = { records, ...(messages === undefined ? {} : { messages }), skipped: unread + ignored };
      outcome = {
        summary,
        report: { ...identity, sha256: hash.digest("hex"), bytes, ...tallies, counts, problems },
      };
    }

    return {
      async step() {
        try {
          const summary = outcome ? undefined : await step();
          if (summary) close(summary);
          return !outcome;
        } catch (error) {
          if (!(error instanceof InputError) || error.where.file) throw error;
          throw new InputError(error.reason, { ...error.where, file: name });
        }
      },
      outcome() {
        if (!outcome) throw new Error(`${name} has not been read to its end`);
        return outcome;
      },
    };
  }

  return { name, live, importer, start };
}
