import {
  EVENT_TYPES,
  eventFromJson,
  InputError,
  isGeometry,
  readEventLine,
  type WorldEvent,
} from "@dreamscope/core";
import type { ImportContext, ImportSummary, LineImporter } from "../importer";
import { readAcdreamDelta } from "./acdream-delta";
import { orderFrames } from "./frame-order";
import { type Header, headerSchema, LOG_FORMAT, readHeader, refuseNewerVersion } from "./header";
import { readObjects } from "./json-objects";
import { foldKeys, type Json, pickMembers } from "./members";
import { createNormaliser } from "./normalise";
import { flattenEvent } from "./serde";

/** A line is ours if it has all the marks in one row. */
const SIGNATURES = [
  [new RegExp(`"format"\\s*:\\s*"${LOG_FORMAT}"`, "i")],
  [new RegExp(`"type"\\s*:\\s*"(${EVENT_TYPES.join("|")})"`, "i"), /"frame"\s*:/i],
  [new RegExp(`"(${EVENT_TYPES.join("|")})"\\s*:\\s*\\{`, "i"), /"frame"\s*:\s*\d/i, /"guid"\s*:/i],
  [/"stamp"\s*:\s*\{/i, /"sequence"\s*:/i, /"frame_?number"\s*:/i],
];
/** Keeps the lines of an indented object together. */
const UNINDENTED_BREAK = /\n(?![ \t])/;
const HEADER_KEYS = Object.keys(headerSchema.shape);
const OTHER_STREAMS = "deltas of acdream's other streams";
const NO_FIELDS =
  "positions were written without their numbers, so they are unknown. Set IncludeFields = true in the JsonSerializerOptions.";

function start(context: ImportContext): ReturnType<LineImporter["start"]> {
  const order = orderFrames(context.emit, context.warn);
  const assumptions = new Set<string>();
  const normalise = createNormaliser((assumption) => assumptions.add(assumption));
  let header: Header | undefined;
  let records = 0;
  let events = 0;
  let ignored = 0;
  let cut = false;
  let lacksFields = false;

  function accept(event: WorldEvent & { source?: number; record?: number }, line: number): void {
    event.source = context.source;
    event.record = line;
    events++;
    if (isGeometry(event)) order.addTimeless(event);
    else order.add(event);
  }

  function interpret(json: Json, members: ReadonlyMap<string, unknown>): WorldEvent | undefined {
    const isDelta = members.has("stamp") && !members.has("type");
    const flat = isDelta ? json : flattenEvent(json, members);
    const type = members.get("type") ?? foldKeys(flat).get("type");
    if (typeof type === "string") return eventFromJson(normalise(flat, type));
    if (!members.has("stamp")) throw new InputError('no "type"');
    const delta = readAcdreamDelta(members);
    if (!delta) ignored++;
    if (delta?.lacksFields && !lacksFields) context.warn(NO_FIELDS);
    lacksFields ||= delta?.lacksFields ?? false;
    return delta && eventFromJson(delta.json);
  }

  function unlessUnreadable<Value>(line: number, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.skip(line, error.reason);
      return undefined;
    }
  }

  function readObject(json: Json, line: number): void {
    records++;
    const members = foldKeys(json);
    if (members.get("format") === LOG_FORMAT) {
      const stated = pickMembers(json, HEADER_KEYS);
      refuseNewerVersion(stated, line);
      if (events > 0) order.restart(line);
      header ??= unlessUnreadable(line, () => readHeader(stated));
      if (header) context.header?.(header);
      return;
    }
    const event = unlessUnreadable(line, () => interpret(json, members));
    if (event) accept(event, line);
  }

  function finish(): ImportSummary {
    objects.end();
    const { frames, lastTime, restarted } = order.finish();
    const missing = (header?.events ?? 0) - events;
    if (missing > 0)
      context.warn(
        `holds ${events} of the ${header?.events} events that its header promises. It stops at frame ${frames - 1}.`,
      );
    // What the header says of the end holds only for one run that got there.
    const ending = cut || restarted || missing > 0 ? undefined : header;
    const frameRate = header?.frameRate ?? null;
    return {
      records,
      ignored,
      counts: ignored > 0 ? { [OTHER_STREAMS]: ignored } : {},
      frames: Math.max(frames, ending?.frames ?? 0),
      frameRate,
      durationSeconds: ending?.durationSeconds ?? lastTime ?? (frameRate && (frames - 1) / frameRate),
      assumptions: [...(header?.assumptions ?? []), ...assumptions],
      title: header?.title,
    };
  }

  const objects = readObjects({
    readDirectly(text, line) {
      const event = readEventLine(text);
      if (!event) return false;
      records++;
      accept(event, line);
      return true;
    },
    object: readObject,
    unreadable(line, isCut) {
      records++;
      cut = isCut;
      context.skip(line, cut ? "the file stops in the middle of this line" : "not a JSON object");
    },
  });

  return { line: objects.line, finish };
}

export const eventLogImporter: LineImporter = {
  format: "event-log",
  version: 2,
  reads: "lines",
  recognises: (sample) =>
    /"(format|frame|stamp)"/i.test(sample) &&
    sample
      .split(UNINDENTED_BREAK)
      .some((line) => SIGNATURES.some((marks) => marks.every((mark) => mark.test(line)))),
  start,
};
