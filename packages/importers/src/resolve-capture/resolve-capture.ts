import { type Draft, InputError, MoverFlag, toFrame, toGuid } from "@dreamscope/core";
import { parseJson, readJson } from "../dotnet-json";
import type { ImportContext, ImportSummary, LineImporter } from "../importer";
import { Movers, NAMELESS_PLAYER } from "../movers";
import { isLinePrefix } from "../tagged-log/line";
import { type ResolveRecord, recordEvents, recordSchema } from "./record";

/** A record that `jq` or an editor has indented takes about 200 lines. */
const MOST_LINES_A_RECORD = 1000;

/** Each record is a frame. The client appends, so a file can hold several runs, each counting ticks from 0. */
class ResolveParser {
  private readonly movers = new Movers();
  private frames = 0;
  private otherLines = 0;
  private run = 1;
  private seconds: number | null = null;
  private last: ResolveRecord | undefined;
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
      this.take(readJson(recordSchema, value), number);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.context.skip(number, error.reason);
    }
  }

  private take(record: ResolveRecord, number: number): void {
    const { last } = this;
    const guid = toGuid(record.input.movingentityid || NAMELESS_PLAYER);
    const isPlayer = ((record.input.moverflags ?? MoverFlag.IsPlayer) & MoverFlag.IsPlayer) !== 0;
    const drafts: Draft[] = this.movers.introduce(guid, isPlayer);
    const isNewRun = last !== undefined && record.tick <= last.tick;
    if (isNewRun) drafts.unshift({ type: "marker", kind: "run", label: `Run ${++this.run}` });
    if (record.timestampms !== undefined) {
      // Runs share no clock, so each takes up where the one before ended.
      const step = isNewRun ? 0 : Math.max(0, record.timestampms - (last?.timestampms ?? record.timestampms));
      this.seconds = Math.round((this.seconds ?? 0) * 1000 + step) / 1000;
    }
    const envelope = {
      frame: toFrame(this.frames++),
      provenance: "recorded",
      time: this.seconds ?? undefined,
      record: number,
    } as const;
    for (const draft of [...drafts, ...recordEvents(record, guid, this.run)])
      this.context.emit({ ...envelope, ...draft });
    this.last = record;
  }

  finish(): ImportSummary {
    this.endIndented(false);
    return {
      records: this.frames,
      frames: this.frames,
      frameRate: null,
      durationSeconds: this.seconds,
      counts: {
        ...(this.run > 1 && { runs: this.run }),
        ...(this.otherLines > 0 && { "other lines, not kept": this.otherLines }),
      },
    };
  }
}

/** The file that `ACDREAM_CAPTURE_RESOLVE` writes. */
export const resolveCapture: LineImporter = {
  format: "resolve-capture",
  version: 1,
  reads: "lines",
  recognises: (sample) => /"tick"\s*:/i.test(sample) && /"currentPos"\s*:/i.test(sample),
  start: (context) => new ResolveParser(context),
};
