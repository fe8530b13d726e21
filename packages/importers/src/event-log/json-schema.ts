import { EVENT_SCHEMAS } from "@dreamscope/core";
import { z } from "zod";
import { headerSchema, LOG_VERSION } from "./header";

/** The JSON Schema of one line, as published in docs/event-log.schema.json. */
export function eventLogSchema(): object {
  const line = z.union([headerSchema, ...Object.values(EVENT_SCHEMAS)]);
  return {
    title: `One line of a Dreamscope event log, version ${LOG_VERSION}`,
    ...z.toJSONSchema(line, { io: "input", reused: "ref" }),
  };
}
