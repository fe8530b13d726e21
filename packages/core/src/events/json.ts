import type { z } from "zod";
import { InputError } from "../input-error";
import { EVENT_SCHEMAS, type EventType, type WorldEvent } from "./event";
import { eventToLine } from "./json-writer";

export { readEventLine } from "./line-reader";
export { eventToLine };

const isEventType = (type: unknown): type is EventType =>
  typeof type === "string" && Object.hasOwn(EVENT_SCHEMAS, type);

/** The event as the event log writes it: ids in hex, floats in their shortest form. */
export const eventToJson = (event: WorldEvent): Record<string, unknown> => JSON.parse(eventToLine(event));

/** Throws an `InputError` that names the first field at fault. */
export function eventFromJson(json: unknown): WorldEvent {
  const type = typeof json === "object" && json !== null && "type" in json ? json.type : undefined;
  if (!isEventType(type)) {
    throw new InputError(
      typeof type === "string" ? `unknown event type ${JSON.stringify(type.slice(0, 40))}` : 'no "type"',
    );
  }
  const parsed = EVENT_SCHEMAS[type].safeParse(json);
  if (parsed.success) return parsed.data;
  throw new InputError(`${type} event: ${describeIssue(parsed.error)}`);
}

export function describeIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  return issue?.path.length ? `${issue.path.join(".")}: ${issue.message}` : (issue?.message ?? error.message);
}
