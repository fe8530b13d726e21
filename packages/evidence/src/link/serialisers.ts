// How values are written in a link's fields. A reader throws an InputError on text that it cannot take.
import {
  describeIssue,
  enforceLimit,
  type Frame,
  type FrameRange,
  formatId,
  type Guid,
  InputError,
  LIMITS,
  parseId,
  stringifyExact,
  type Vec3,
} from "@dreamscope/core";
import { z } from "zod";

export interface Serialiser<Value> {
  write(value: Value): string;
  read(text: string): Value;
}

export function refuse(expected: string): never {
  throw new InputError(`expected ${expected}`);
}

export const text: Serialiser<string> = { write: (value) => value, read: (value) => value };

export const real: Serialiser<number> = {
  write: stringifyExact,
  read: (value) =>
    /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(value) && Number.isFinite(Number(value))
      ? Number(value)
      : refuse("a number"),
};

function within<Value extends number>(
  expected: string,
  allows: (value: number) => boolean,
): Serialiser<Value> {
  return {
    write: real.write,
    read: (value) => (allows(real.read(value)) ? (Number(value) as Value) : refuse(expected)),
  };
}

const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;

export const count = within<number>("a whole number", isCount);
export const size = within<number>("a number that is not negative", (value) => value >= 0);
export const frame = within<Frame>(
  "a frame number",
  (value) => isCount(value) && value <= LIMITS.frames.most,
);

export const guid: Serialiser<Guid> = {
  write: (value) => formatId(value),
  read: (value) => (parseId(value) ?? refuse("an id such as 0x5000000A")) as Guid,
};

export const flag: Serialiser<boolean> = {
  write: (value) => (value ? "1" : "0"),
  read: (value) => value === "1" || (value === "0" ? false : refuse("0 or 1")),
};

export const sha256: Serialiser<string> = {
  write: (value) => value,
  read: (value) => (/^[0-9a-f]{64}$/.test(value) ? value : refuse("a SHA-256 hash")),
};

export function oneOf<const Value extends string>(values: readonly Value[]): Serialiser<Value> {
  return {
    write: (value) => value,
    read: (value) => values.find((known) => known === value) ?? refuse(`one of ${values.join(", ")}`),
  };
}

/** Written as nothing when absent. */
export function optional<Value>(inner: Serialiser<Value>): Serialiser<Value | undefined> {
  return {
    write: (value) => (value === undefined ? "" : inner.write(value)),
    read: (value) => (value === "" ? undefined : inner.read(value)),
  };
}

/** Free text that may hold a comma, for any but the last place of a tuple. */
export const label: Serialiser<string> = {
  write: (value) => value.replaceAll("%", "%25").replaceAll(",", "%2C"),
  read: (value) => value.replaceAll("%2C", ",").replaceAll("%25", "%"),
};

/** The members in the order given. The last takes the rest of the text, separators and all. */
export function tuple<Value extends object>(
  members: { readonly [Key in keyof Required<Value>]: Serialiser<Value[Key]> },
  separator = ",",
): Serialiser<Value> {
  const keys = Object.keys(members) as (keyof Value)[];
  return {
    write(value) {
      const parts = keys.map((key) => members[key].write(value[key]));
      while (parts.at(-1) === "") parts.pop();
      return parts.join(separator);
    },
    read(value) {
      const parts = value.split(separator);
      const partAt = (index: number) =>
        index === keys.length - 1 ? parts.slice(index).join(separator) : (parts[index] ?? "");
      const entries = keys.map((key, index) => [key, members[key].read(partAt(index))]);
      return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
    },
  };
}

export const point = tuple<Vec3>({ x: real, y: real, z: real });

const ends = tuple<FrameRange>({ from: frame, to: frame }, "-");
export const range: Serialiser<FrameRange> = {
  write: ends.write,
  read(value) {
    const read = ends.read(value);
    return read.from <= read.to ? read : refuse("a range that runs forwards");
  },
};

function nestingOf(source: string): number {
  let depth = 0;
  let deepest = 0;
  for (const [mark] of source.matchAll(/"(?:[^"\\]|\\.)*"?|[[\]{}]/gs)) {
    if (mark === "[" || mark === "{") deepest = Math.max(deepest, ++depth);
    else if (mark === "]" || mark === "}") depth--;
  }
  return deepest;
}

export function parseJson<Value>(source: string, schema: z.ZodType<Value>): Value {
  enforceLimit("nesting", nestingOf(source));
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    refuse("JSON");
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new InputError(describeIssue(parsed.error));
  return parsed.data;
}

export function json<Value>(schema: z.ZodType<Value>): Serialiser<Value> {
  return { write: stringifyExact, read: (value) => parseJson(value, schema) };
}

/** The address bar is rewritten on every move, and its slice is serialised only once. */
const serialised = new WeakMap<Uint8Array, string>();

export const bytes: Serialiser<Uint8Array> = {
  write(value) {
    const known = serialised.get(value) ?? z.util.uint8ArrayToBase64url(value);
    serialised.set(value, known);
    return known;
  },
  read: (value) =>
    /^[\w-]+$/.test(value) && value.length % 4 !== 1
      ? z.util.base64urlToUint8Array(value)
      : refuse("base64url"),
};
