// JSON as acdream writes it, and as it looks once it has been through a console or another serialiser.
// Keys are lowered before a schema sees them, so their letter case does not matter.
import { describeIssue, enforceLimit, InputError, messageOf } from "@dreamscope/core";
import { z } from "zod";

const nonFinite = z.enum(["NaN", "Infinity", "-Infinity"]);
export const float = z
  .union([z.number(), nonFinite], { error: "expected a number" })
  .transform((value) => Math.fround(Number(value)));
/** JavaScript and jq write a NaN as null. */
const part = z.preprocess((value) => (value === null ? "NaN" : value), float);
export const vector = z.object({ x: part, y: part, z: part });
export const plane = z.object({ normal: vector, d: part });
const hex = z
  .string()
  .regex(/^0x[0-9a-f]{1,8}$/i)
  .transform(Number);
export const uint32 = z.union([z.uint32(), hex], { error: "expected a 32-bit id" });

/** `WriteAsString` quotes numbers. "NaN", the infinities and hex ids stay text, as the schema expects. */
export const unquoted = (json: unknown): unknown =>
  typeof json === "string" && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(json) ? Number(json) : json;

/** Dumps and resolve captures have no text, so any quoted number in them is a number. */
function normalise(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null) return unquoted(value);
  enforceLimit("nesting", depth);
  if (Array.isArray(value)) return value.map((member) => normalise(member, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key.toLowerCase(), normalise(member, depth + 1)]),
  );
}

/** None of these forms is valid JSON, so repairing them cannot change what a valid file says. */
const repair = (text: string): string =>
  text
    .replaceAll("−", "-")
    .replace(/(?<!,),(?=\s{0,64}[}\]])/g, "")
    .replace(/(":\s*-?\d+),(?=\d)/g, "$1.")
    .replace(
      /(":\s*)(-?)(NaN|Infinity|∞)/g,
      (_, key, sign, word) => `${key}"${word === "NaN" ? word : `${sign}Infinity`}"`,
    );

export function parseJson(text: string): { value: unknown } | { cause: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    const repaired = repair(text);
    if (repaired !== text) return parseJson(repaired);
    // The engine's message can quote the text, which may be anything.
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const isCut = /end of/i.test(messageOf(error)) || Number(position) >= text.trimEnd().length;
    return {
      cause: isCut ? "the JSON is cut short" : `not valid JSON${position ? ` at character ${position}` : ""}`,
    };
  }
}

/** Throws an `InputError` that names the first key at fault. The schema's keys are in lower case. */
export function readJson<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(normalise(value, 1));
  if (!parsed.success) throw new InputError(describeIssue(parsed.error));
  return parsed.data;
}
