// Feeds a file, or the parts of one session end to end, to its parser a chunk at a time.
import {
  type Emit,
  enforceLimit,
  type ImportOptions,
  InputError,
  overLimit,
  type SourceReport,
  toFrame,
} from "@dreamscope/core";
import type { FileSummary, ImportContext, ImportListener, ImportSummary, Parser } from "./importer";
import { splitLines, withoutTerminalCodes } from "./reading/text";
import type { Source } from "./source";

export interface Outcome {
  /** One for each file. */
  readonly reports: readonly SourceReport[];
  readonly summary: ImportSummary;
}

export interface Reader {
  /** Parses the next chunk, and returns false once the input has ended. */
  step(): Promise<boolean>;
  /** What it held, once it has ended. */
  outcome(): Outcome;
}

export interface ReaderSettings {
  readonly options: ImportOptions;
  readonly listener?: ImportListener;
  warn(message: string): void;
}

/** The rest are counted. A file of junk must not make a manifest as large as itself. */
const PROBLEMS_LISTED = 200;
/** A live input that is silent for this long has paused. Once much has been held back, a shorter silence does. */
const PAUSE_MILLISECONDS = 100;
const SHORT_PAUSE_MILLISECONDS = 10;
const LONG_HOLD_MILLISECONDS = 400;

type Problems = SourceReport["problems"];

function describeProblems(unit: string, count: number, first: Problems[number]): string {
  const [howMany, which] = count === 1 ? [`1 ${unit}`, ""] : [`${count} ${unit}s`, "The first is "];
  return `${howMany} could not be read${which ? ". " : ": "}${which}${unit} ${first.record}: ${first.cause}`;
}

interface OpenFile {
  readonly context: ImportContext;
  report(summary: FileSummary): SourceReport;
}

function openFile(source: Source, index: number, emit: Emit, settings: ReaderSettings): OpenFile {
  const { name, importer } = source;
  const unit = importer.reads === "bytes" ? "record" : "line";
  const warn = (message: string): void =>
    settings.warn(message.includes(name) ? message : `${name}: ${message}`);
  const problems: Problems = [];
  let unread = 0;
  return {
    context: {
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
    },
    report({ records, messages, ignored = 0, counts = {} }) {
      if (problems[0]) warn(describeProblems(unit, unread, problems[0]));
      const format = { name, format: importer.format, importerVersion: importer.version };
      const tallies = { records, ...(messages === undefined ? {} : { messages }), skipped: unread + ignored };
      return { ...format, ...source.identity(), ...tallies, counts, problems };
    },
  };
}

/** Whether the promise is still pending after so long. */
async function outlasts(pending: Promise<unknown>, milliseconds: number): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, milliseconds, true);
  });
  try {
    return await Promise.race([pending.then(() => false), timeout]);
  } finally {
    clearTimeout(timer);
  }
}

/** Yields after each chunk, and after a flush. */
async function* pushAll<Chunk>(
  chunks: AsyncGenerator<Chunk>,
  push: (chunk: Chunk) => void,
  liveParser?: Parser,
): AsyncGenerator<void> {
  let heldSince: number | undefined;
  for (;;) {
    const pending = chunks.next();
    if (liveParser?.flush && heldSince !== undefined) {
      const isOverdue = Date.now() - heldSince > LONG_HOLD_MILLISECONDS;
      if (await outlasts(pending, isOverdue ? SHORT_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS)) {
        liveParser.flush();
        heldSince = undefined;
        yield;
      }
    }
    const next = await pending;
    if (next.done) return;
    push(next.value);
    heldSince ??= Date.now();
    yield;
  }
}

/** A parser of any kind of format, which `read` gives a whole file. */
interface FileParser {
  readonly parser: Parser;
  read(source: Source, context: ImportContext): AsyncGenerator<void>;
}

function startParser({ importer }: Source, first: ImportContext): FileParser {
  if (importer.reads === "bytes") {
    const parser = importer.start(first);
    return {
      parser,
      async *read({ content, live }) {
        if ("bytes" in content)
          yield* pushAll(content.bytes, (bytes) => parser.push(bytes), live ? parser : undefined);
      },
    };
  }
  if (importer.reads === "lines") {
    const parser = importer.start(first);
    return {
      parser,
      async *read({ content, live }, context) {
        const lines = splitLines({
          line: (line, number, terminated) => parser.line(line, number, terminated),
          overlong: (number) => context.skip(number, overLimit("lineLength")),
        });
        if ("text" in content) yield* pushAll(content.text, lines.push, live ? parser : undefined);
        lines.end();
      },
    };
  }
  return {
    parser: { finish: () => ({ records: 1, frames: 0, frameRate: null, durationSeconds: null }) },
    async *read({ content }, context) {
      let whole = "";
      const gather = (text: string): void => {
        whole += text;
        enforceLimit("documentBytes", whole.length, { file: context.file });
      };
      if ("text" in content) yield* pushAll(content.text, gather);
      const geometry = importer.parse(withoutTerminalCodes(whole), context);
      context.emit({ ...geometry, frame: toFrame(0), provenance: "recorded" });
    },
  };
}

/** The files take their places among the manifest's sources from `firstIndex` on. */
export function startReader(
  sources: readonly Source[],
  firstIndex: number,
  emit: Emit,
  settings: ReaderSettings,
): Reader {
  let outcome: Outcome | undefined;
  let file = sources[0]?.name;

  async function* read(): AsyncGenerator<void> {
    const files: OpenFile[] = [];
    const tallies: FileSummary[] = [];
    let started: FileParser | undefined;
    for (const source of sources) {
      const opened = openFile(source, firstIndex + files.length, emit, settings);
      if (started?.parser.nextPart) tallies.push(started.parser.nextPart(opened.context));
      file = source.name;
      files.push(opened);
      started ??= startParser(source, opened.context);
      yield* started.read(source, opened.context);
    }
    const summary = started?.parser.finish();
    if (summary)
      outcome = { summary, reports: files.map(({ report }, index) => report(tallies[index] ?? summary)) };
  }

  const steps = read();
  return {
    async step() {
      try {
        return !(await steps.next()).done;
      } catch (error) {
        if (!(error instanceof InputError) || error.where.file) throw error;
        throw new InputError(error.reason, { ...error.where, file });
      }
    },
    outcome() {
      if (!outcome) throw new Error(`${file} has not been read to its end`);
      return outcome;
    },
  };
}

/** `pause` runs after each chunk. */
export async function readAll(reader: Reader, pause: () => Promise<void>): Promise<Outcome> {
  for (let more = true; more; await pause()) more = await reader.step();
  return reader.outcome();
}

/** Undefined unless the input gave nothing to show or check. */
export const whyUnusable = ({ summary, reports }: Outcome): string | undefined =>
  summary.unusable ??
  (reports.every(({ messages }) => messages === 0) ? "it holds no game packet" : undefined);
