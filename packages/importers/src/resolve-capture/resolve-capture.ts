import { type Draft, InputError, MoverFlag, toFrame, toGuid } from "@dreamscope/core";
import { parseJson, readJson } from "../dotnet-json";
import type { ImportContext, ImportSummary, LineImporter } from "../importer";
import { Movers, NAMELESS_PLAYER } from "../movers";
import { isLinePrefix } from "../tagged-log/line";
import { recordEvents, recordSchema } from "./record";
import { RunClock } from "./run-clock";
import { type OrderedRecord, TickOrder } from "./tick-order";

/** A record that `jq` or an editor has indented takes about 200 lines. */
const MOST_LINES_A_RECORD = 1000;

/** Each record is a frame. */
class ResolveParser {
  private readonly movers = new Movers();
  private frames = 0;
  private otherLines = 0;
  private lateRecords = 0;
  private run = 0;
  private readonly clock = new RunClock();
  private readonly order = new TickOrder((ordered) => this.take(ordered));
  private indented: { readonly number: number; readonly end: string; readonly lines: string[] } | undefined;

  constructor(private readonly context: ImportContext) {}

  line(text: string, number: number, terminated: boolean): void {
    const { indented } = this;
    if (/^\s*\{\s*$/.test(text) && (!indented || text.startsWith(indented.end.replace("}", "{")))) {
      this.endIndented(true);
      this.indented = { number, end: text.trimEnd().replace("{", "}"), lines: [text] };
    } else if (indented && !/\{\s*"tick"/i.test(text)) {
      if (indented.lines.push(text) >= MOST_LINES_A_RECORD || text.startsWith(indented.end))
        this.endIndented(true);
    } else {
      this.endIndented(true);
      this.record(text, number, terminated);
    }
  }

  private endIndented(terminated: boolean): void {
    const { indented } = this;
    this.indented = undefined;
    if (indented) this.record(indented.lines.join(""), indented.number, terminated);
  }

  private record(text: string, number: number, terminated: boolean): void {
    const start = text.indexOf("{");
    const isRecord = start >= 0 && (isLinePrefix(text.slice(0, start)) || /"tick"/i.test(text));
    if (!isRecord) {
      if (/"(currentPos|bodyAfter)"/i.test(text)) this.context.skip(number, "the record has lost its start");
      else if (text.trim()) this.otherLines++;
      return;
    }
    const json = text.slice(start).trimEnd();
    const isWholeArray = text[start - 1] === "[" && json.endsWith("}]");
    const parsed = parseJson(isWholeArray ? `[${json}` : json.replace(/(?<=\})[,\]]$/, ""));
    if ("cause" in parsed)
      this.context.skip(number, terminated ? parsed.cause : "the last line is cut short");
    else for (const value of [parsed.value].flat()) this.read(value, number);
  }

  private read(value: unknown, number: number): void {
    try {
      this.order.add({ record: readJson(recordSchema, value), line: number });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.context.skip(number, error.reason);
    }
  }

  private take({ record, line, startsRun, isLate, nextReadings }: OrderedRecord): void {
    const guid = toGuid(record.input.movingentityid || NAMELESS_PLAYER);
    const isPlayer = ((record.input.moverflags ?? MoverFlag.IsPlayer) & MoverFlag.IsPlayer) !== 0;
    const drafts: Draft[] = this.movers.introduce(guid, isPlayer);
    if (startsRun) {
      this.clock.startRun();
      if (++this.run > 1) drafts.unshift({ type: "marker", kind: "run", label: `Run ${this.run}` });
    }
    if (isLate) this.lateRecords++;
    const reading = isLate ? undefined : record.timestampms;
    const envelope = {
      frame: toFrame(this.frames++),
      provenance: "recorded",
      time: reading === undefined ? undefined : this.clock.read(reading, nextReadings, line),
      record: line,
    } as const;
    for (const draft of [...drafts, ...recordEvents(record, guid, this.run)])
      this.context.emit({ ...envelope, ...draft });
  }

  finish(): ImportSummary {
    this.endIndented(false);
    this.order.endRun();
    for (const warning of this.clock.warnings()) this.context.warn(warning);
    return {
      records: this.frames,
      frames: this.frames,
      frameRate: null,
      durationSeconds: this.clock.seconds,
      counts: {
        ...(this.run > 1 && { runs: this.run }),
        ...(this.lateRecords > 0 && { "records out of order, with no time": this.lateRecords }),
        ...(this.otherLines > 0 && { "other lines, not kept": this.otherLines }),
      },
    };
  }
}

/** The file that `ACDREAM_CAPTURE_RESOLVE` writes. */
export const resolveCapture: LineImporter = {
  format: "resolve-capture",
  version: 2,
  reads: "lines",
  recognises: (sample) => /"tick"\s*:/i.test(sample) && /"currentPos"\s*:/i.test(sample),
  start: (context) => new ResolveParser(context),
};
