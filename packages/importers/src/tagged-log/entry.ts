import {
  type CellId,
  type Field,
  type Guid,
  InputError,
  NO_CELL,
  type Place,
  type Plane,
  parseId,
  placeIn,
  toCellId,
  toGuid,
  type Vec3,
  vec,
  vec32,
} from "@dreamscope/core";
import type { TaggedLine } from "./line";
import { readNumber } from "./values";

/** A known line's values by type. An absent or `n/a` key reads as undefined; a garbled one is an `InputError`. */
export class Entry {
  constructor(readonly line: TaggedLine) {}

  private read<Value>(
    key: string,
    expected: string,
    convert: (value: Field["value"], raw: string) => Value | undefined,
  ): Value | undefined {
    const field = this.line.fields.find((candidate) => candidate.key === key);
    if (!field || field.value === null) return undefined;
    const value = convert(field.value, field.raw);
    if (value === undefined) throw new InputError(`${key} is not ${expected}`);
    return value;
  }

  /** True for an `n/a` too. */
  has(key: string): boolean {
    return this.line.fields.some((field) => field.key === key);
  }

  text(key: string): string | undefined {
    return this.read(key, "text", (_, raw) => raw);
  }

  flag(key: string): boolean | undefined {
    return this.read(key, "True or False", (value) => (typeof value === "boolean" ? value : undefined));
  }

  float(key: string): number | undefined {
    const number = this.read(key, "a number", (_, raw) => readNumber(raw));
    return number === undefined ? undefined : Math.fround(number);
  }

  count(key: string): number | undefined {
    return this.read(key, "a whole number", (_, raw) => (/^\d{1,15}$/.test(raw) ? Number(raw) : undefined));
  }

  id(key: string): number | undefined {
    return this.read(key, "an id", (_, raw) => parseId(raw));
  }

  cell(key: string): CellId | undefined {
    return this.read(key, "a cell id", (_, raw) => cellFrom(raw));
  }

  guid(key: string): Guid {
    return toGuid(need(key, this.id(key)));
  }

  vectors(key: string): Vec3[] | undefined {
    return this.read(key, "a vector", (value) => {
      if (!Array.isArray(value) || value.length % 3 !== 0) return undefined;
      const part = (index: number) => value[index] ?? Number.NaN;
      return Array.from({ length: value.length / 3 }, (_, i) =>
        vec32(vec(part(3 * i), part(3 * i + 1), part(3 * i + 2))),
      );
    });
  }

  vector(key: string): Vec3 | undefined {
    const [vector, another] = this.vectors(key) ?? [];
    if (another) throw new InputError(`${key} is not one vector`);
    return vector;
  }

  plane(normalKey: string, dKey: string): Plane | undefined {
    const normal = this.vector(normalKey);
    return normal && { normal, d: need(dKey, this.float(dKey)) };
  }

  place(key: string, cell: CellId = NO_CELL): Place {
    return placeIn(cell, need(key, this.vector(key)));
  }

  oneOf<Name extends string>(key: string, names: readonly Name[]): Name | undefined {
    const text = this.text(key)?.toLowerCase();
    return names.find((name) => name.toLowerCase() === text);
  }
}

export function cellFrom(text: string): CellId | undefined {
  const id = parseId(text);
  return id === undefined ? undefined : toCellId(id);
}

export function need<Value>(key: string, value: Value | undefined): Value {
  if (value === undefined) throw new InputError(`${key} is missing`);
  return value;
}
