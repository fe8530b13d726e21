// The scalars that events are made of. Each is a codec between its spelling in the event log and its
// value in memory, and has a width by which a recording packs it.
import { z } from "zod";
import { shortestFloat32 } from "../exact-json";
import { type CellId, type Frame, formatId, type Guid } from "../ids";
import { LIMITS, overLimit } from "../limits";

// Compiling parsers needs `eval`, which the studio's Content-Security-Policy forbids.
z.config({ jitless: !("process" in globalThis) });

const NON_FINITE = ["NaN", "Infinity", "-Infinity"] as const;
type NonFinite = (typeof NON_FINITE)[number];

// Left to inference, the declarations would have a key `[-Infinity]`, which no compiler accepts.
const nonFinite: z.ZodType<NonFinite, NonFinite> = z.enum(NON_FINITE);

function float(narrow: (value: number) => number, shorten: (value: number) => number) {
  return z.codec(z.union([z.number(), nonFinite]), z.custom<number>(), {
    decode: (value) => narrow(Number(value)),
    encode: (value) => (Number.isFinite(value) ? shorten(value) : (String(value) as NonFinite)),
  });
}

function id<Id extends number>(digits: number) {
  const spelling = z.union([z.string().regex(/^0[xX][0-9a-fA-F]{1,8}$/), z.uint32()], {
    error: 'expected an id such as "0x5000000A"',
  });
  return z.codec(spelling, z.custom<Id>(), {
    decode: (value) => Number(value) as Id,
    encode: (value) => formatId(value, digits),
  });
}

export const f32 = float(Math.fround, shortestFloat32);
export const f64 = float(Number, Number);
/** A whole number from 0 up to 2^53 - 1. */
export const count = z.int().nonnegative();
export const i32 = z.int32();
export const flag = z.boolean();
export const text = z.string();
export const guid = id<Guid>(8);
export const cell = id<CellId>(8);
/** A flag word or a data-file id. */
export const bits = id<number>(8);
export const shortId = id<number>(4);
export const frame = z
  .int()
  .min(0)
  .max(LIMITS.frames.most, { error: () => overLimit("frames") })
  .pipe(z.custom<Frame>());

/** What a log line or a decoded packet says under one key; null is the log's own "n/a". */
export const fieldValue = z.union([z.number(), text, flag, z.null(), z.array(f64)]);

export const vec3 = z.object({ x: f32, y: f32, z: f32 });
export const place = z.object({ cell, x: f32, y: f32, z: f32 });
export const rotation = z.object({ w: f32, x: f32, y: f32, z: f32 });
/** The points with `normal · p + d = 0`. */
export const plane = z.object({ normal: vec3, d: f32 });
export const fields = z.array(z.object({ key: text, value: fieldValue }));

export const PROVENANCES = ["recorded", "modelled", "simulated"] as const;
export type Provenance = (typeof PROVENANCES)[number];
export type Plane = z.output<typeof plane>;
export type Field = z.output<typeof fields>[number];

/** Declares an event type: the envelope that all share, then its own fields. An absent field is unknown. */
export function defineEvent<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  description: string,
  shape: Shape,
) {
  return z
    .object({
      type: z.literal(type),
      frame,
      provenance: z.enum(PROVENANCES).default("recorded"),
      /** Seconds from the first record, where the source has a clock. */
      time: f64.optional(),
      /** Which of the manifest's sources it came from, and the line or packet number there, from 1. */
      source: count.optional(),
      record: count.optional(),
      ...shape,
    })
    .describe(description);
}
