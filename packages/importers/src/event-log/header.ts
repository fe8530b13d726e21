import { describeIssue, InputError, LIMITS } from "@dreamscope/core";
import { z } from "zod";
import { unquoted } from "../dotnet-json";

export const LOG_FORMAT = "dreamscope-event-log";
export const LOG_VERSION = 1;

export const headerSchema = z
  .object({
    format: z.literal(LOG_FORMAT),
    version: z.int().min(1).max(LOG_VERSION),
    title: z.string().optional(),
    frameRate: z.number().positive().nullish().describe("Frames a second, if they are evenly spaced."),
    frames: z.int().min(0).max(LIMITS.frames.most).optional().describe("With any empty ones at the end."),
    durationSeconds: z.number().nonnegative().nullish(),
    events: z.int().min(0).optional().describe("How many follow. A log with fewer is reported as cut short."),
    assumptions: z.array(z.string()).optional().describe("What modelled values take for granted."),
  })
  .describe("The optional first line. One further down means that the client restarted.");

export type Header = z.output<typeof headerSchema>;

/** A later version may mean something else by the same lines, so the whole file is refused. */
export function refuseNewerVersion(json: Record<string, unknown>, line: number): void {
  const version = unquoted(json.version);
  if (typeof version !== "number" || version <= LOG_VERSION) return;
  throw new InputError(
    `this event log is version ${version}, and this Dreamscope reads up to version ${LOG_VERSION}. Update Dreamscope to open it`,
    { place: `line ${line}` },
  );
}

export function readHeader(json: Record<string, unknown>): Header {
  const members = Object.entries(json).map(([key, value]) => [
    key,
    key === "title" ? value : unquoted(value),
  ]);
  const parsed = headerSchema.safeParse(Object.fromEntries(members));
  if (parsed.success) return parsed.data;
  throw new InputError(`header: ${describeIssue(parsed.error)}`);
}
