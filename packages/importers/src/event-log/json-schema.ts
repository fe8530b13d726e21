import { EVENT_SCHEMAS } from "@dreamscope/core";
import { z } from "zod";
import { headerSchema, LOG_VERSION } from "./header";

const { body, contact } = EVENT_SCHEMAS;

/** What many events share is defined once, by these names. */
const SHARED = {
  id: body.shape.guid,
  float: body.shape.place.shape.x,
  vector: body.shape.velocity.unwrap(),
  place: body.shape.place,
  rotation: body.shape.rotation.unwrap(),
  plane: contact.shape.plane,
};

function toJsonSchema(schema: z.ZodType): object {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, { io: "input" });
  return converted;
}

/** The JSON Schema of one line, as published in docs/event-log.schema.json. */
export function eventLogSchema(): object {
  const shared = Object.entries(SHARED).map(([name, schema]) => [name, toJsonSchema(schema)] as const);
  const names = new Map(shared.map(([name, converted]) => [JSON.stringify(converted), name]));
  const withReferences = (converted: object): object =>
    JSON.parse(
      JSON.stringify(converted, (key, value) => {
        const name = key === "" ? undefined : names.get(JSON.stringify(value));
        return name ? { $ref: `#/$defs/${name}` } : value;
      }),
    );
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: `One line of a Dreamscope event log, version ${LOG_VERSION}`,
    ...withReferences(toJsonSchema(z.union([headerSchema, ...Object.values(EVENT_SCHEMAS)]))),
    $defs: Object.fromEntries(shared.map(([name, converted]) => [name, withReferences(converted)])),
  };
}
