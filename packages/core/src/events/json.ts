import { z } from "zod";
import { stringifyExact } from "../exact-json";
import { InputError } from "../input-error";
import { EVENT_SCHEMAS, type EventType, type WorldEvent } from "./event";

const isEventType = (type: unknown): type is EventType =>
  typeof type === "string" && Object.hasOwn(EVENT_SCHEMAS, type);

/** The event as the event log spells it: ids in hex, floats in their shortest form. */
export function eventToJson(event: WorldEvent): Record<string, unknown> {
  const schema: z.ZodType = EVENT_SCHEMAS[event.type];
  return schema.encode(event) as Record<string, unknown>;
}

export const eventToLine = (event: WorldEvent): string => stringifyExact(eventToJson(event));

/** Throws an `InputError` that names the first field at fault. */
export function eventFromJson(json: unknown): WorldEvent {
  const type = typeof json === "object" && json !== null && "type" in json ? json.type : undefined;
  if (!isEventType(type)) {
    throw new InputError(type === undefined ? 'no "type"' : `unknown event type ${JSON.stringify(type)}`);
  }
  const parsed = EVENT_SCHEMAS[type].safeParse(json);
  if (parsed.success) return parsed.data;
  throw new InputError(`${type} event: ${describeIssue(parsed.error)}`);
}

export function describeIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  return issue?.path.length ? `${issue.path.join(".")}: ${issue.message}` : (issue?.message ?? error.message);
}

export function eventJsonSchemas(): object[] {
  return Object.values(EVENT_SCHEMAS).map((schema) => z.toJSONSchema(schema, { io: "input" }));
}
