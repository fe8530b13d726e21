// Every tagged line becomes a `log` event, and a dialect may add what the line means. Untagged lines are
// counted and dropped: the client's ordinary output holds account names and chat.
import { type Draft, type Envelope, type Guid, guidOf, InputError, type WorldEvent } from "@dreamscope/core";
import type { ImportContext, ImportSummary, LineImporter } from "../importer";
import { OPENAC_LOG_HINT } from "../openac-log/files";
import { LogFrames } from "./frames";
import { readablePart, splitKnown } from "./known-part";
import {
  isCutShort,
  isData,
  isNumeric,
  type LineField,
  readPairs,
  readTaggedLine,
  type TaggedLine,
} from "./line";

export interface Reading {
  /** In place of the line's own, where the dialect knows better. */
  readonly fields?: readonly LineField[];
  readonly guid?: Guid;
  readonly milliseconds?: number;
  /** Called once the line has been accepted, so that a refused line leaves nothing behind. */
  events(): (Draft & Partial<Pick<Envelope, "provenance">>)[];
}

export interface Dialect {
  knows(tag: string): boolean;
  /** Throws an `InputError` for a line that lacks what its tag promises. */
  read(line: TaggedLine): Reading;
  /** Whether the tag's entry goes on in indented, untagged lines. Only their numbers and ids are kept. */
  continues?(tag: string): boolean;
  /** What the events take for granted. */
  finish(): readonly string[];
}

const NOTHING_UNDERSTOOD = `nothing in it was understood. ${OPENAC_LOG_HINT} For acdream, set a probe's variable, such as ACDREAM_PROBE_REMOTE_SLIDE=1.`;
/** The longest real entry has six. */
const MOST_CONTINUATIONS = 8;

class LogParser {
  private readonly frames = new LogFrames();
  private readonly previous = new Map<string, string>();
  private readonly tally = { records: 0, unknown: 0, partlyKnown: 0, untagged: 0 };
  private open: { line: TaggedLine; number: number; continuations: number } | undefined;

  constructor(
    private readonly context: ImportContext,
    private readonly dialects: readonly Dialect[],
  ) {}

  private readonly dialectOf = (tag: string) => this.dialects.find((dialect) => dialect.knows(tag));

  line(text: string, number: number, terminated: boolean): void {
    const line = readTaggedLine(text, (tag) => this.dialectOf(tag) !== undefined);
    if (!line && this.extendOpenEntry(text)) return;
    this.closeEntry();
    const isCut = line && !terminated && isCutShort(line.text, this.previous.get(line.tag));
    if (line && !terminated && !isCut)
      this.context.warn(`line ${number} has no line ending, so its last value may be cut short.`);
    if (!line) {
      if (!terminated && /^\[[\w-]*$/.test(text)) this.context.skip(number, "the last line is cut short");
      else if (text.trim()) this.tally.untagged++;
    } else if (isCut) {
      this.context.skip(number, "the last line is cut short");
    } else if (this.dialectOf(line.tag)?.continues?.(line.tag))
      this.open = { line, number, continuations: 0 };
    else this.take(line, number);
  }

  private extendOpenEntry(text: string): boolean {
    const { open } = this;
    if (!open || !/^\s+\S/.test(text) || ++open.continuations > MOST_CONTINUATIONS) return false;
    open.line = { ...open.line, fields: [...open.line.fields, ...readPairs(text).fields.filter(isData)] };
    return true;
  }

  private closeEntry(): void {
    if (this.open) this.take(this.open.line, this.open.number);
    this.open = undefined;
  }

  private take(line: TaggedLine, record: number): void {
    const dialect = this.dialectOf(line.tag);
    const split = dialect && splitKnown(line);
    const understood = dialect && this.understand(dialect, split ? readablePart(line, split) : line, record);
    if (understood) {
      const { reading, envelope } = understood;
      const drafts = reading.events().map((draft): WorldEvent => ({ ...envelope, ...draft }));
      const guid = reading.guid ?? drafts.map(guidOf).find(Boolean);
      const fields = (reading.fields ?? line.fields).filter(({ key }) => !split?.privateKeys.has(key));
      this.emitLine({ ...line, text: split?.knownText ?? line.text, fields }, envelope, true, guid);
      if (split) {
        this.emitLine(split.rest, envelope, false, guid);
        this.tally.partlyKnown++;
      }
      for (const event of drafts) this.context.emit(event);
      this.previous.set(line.tag, line.text);
      this.tally.records++;
      return;
    }
    // A garbled line may have other output in it, so it is as private as one with an unknown tag.
    const frame = this.frames.aside(line.tag, !dialect && line.fields.some(isNumeric));
    this.emitLine(line, { frame, provenance: "recorded", record }, false);
    if (dialect) return;
    this.tally.records++;
    this.tally.unknown++;
  }

  private understand(dialect: Dialect, line: TaggedLine, record: number) {
    try {
      const reading = dialect.read(line);
      const { milliseconds } = reading;
      const when =
        milliseconds === undefined
          ? { frame: this.frames.entry(line.tag) }
          : this.frames.timed(line.tag, milliseconds);
      return { reading, envelope: { ...when, provenance: "recorded", record } satisfies Envelope };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.context.skip(record, `[${line.tag}] ${error.reason}`);
      return undefined;
    }
  }

  private emitLine({ tag, text, fields }: TaggedLine, envelope: Envelope, known: boolean, guid?: Guid): void {
    const values = fields.map(({ key, value }) => ({ key, value }));
    this.context.emit({ type: "log", ...envelope, tag, known, ...(guid && { guid }), text, fields: values });
  }

  finish(): ImportSummary {
    this.closeEntry();
    const { records, unknown, partlyKnown, untagged } = this.tally;
    const unusable = records === unknown ? NOTHING_UNDERSTOOD : undefined;
    if (unusable) this.context.warn(unusable);
    const counts = Object.entries({
      "lines with an unknown tag": unknown,
      "lines with unknown keys or other output": partlyKnown,
      "untagged lines, not kept": untagged,
    });
    return {
      records,
      unusable,
      counts: Object.fromEntries(counts.filter(([, count]) => count > 0)),
      assumptions: this.dialects.flatMap((dialect) => dialect.finish()),
      ...this.frames.summary(),
    };
  }
}

export const parseLog = (
  context: ImportContext,
  dialects: readonly Dialect[],
): ReturnType<LineImporter["start"]> => new LogParser(context, dialects);

/** The tagged lines of a sample from the start of a file. */
export const sampleLines = (sample: string, isKnown: (tag: string) => boolean): TaggedLine[] =>
  (sample.includes("[") ? sample.split("\n") : []).flatMap((line) => readTaggedLine(line, isKnown) ?? []);
