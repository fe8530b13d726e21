import {
  distanceBetween,
  formatId,
  isIndoors,
  landblockOf,
  length,
  NO_CELL,
  type Place,
  type Plane,
  placeState,
  shortestFloat32,
  subtract,
  type Vec3,
} from "@dreamscope/core";
import { fixed, formatVector, metres } from "@dreamscope/geometry";

/** How values of one kind are compared and written. */
export interface Quantity<Value> {
  agree(a: Value, b: Value, tolerance: number): boolean;
  /** `other` is the value that it stands beside. */
  show(value: Value, other?: Value): string;
  /** As the `state` command writes it. */
  json(value: Value): unknown;
  /** From A to B, where that is a size. */
  gap?(a: Value, b: Value): string;
}

/** Degrees, and the length of the difference of two unit normals, that count as rounding. */
const HEADING_TOLERANCE = 0.5;
const NORMAL_TOLERANCE = 0.001;

export const signed = (value: number, decimals: number): string =>
  `${Number(value.toFixed(decimals)) > 0 ? "+" : ""}${fixed(value, decimals)}`;

const identical = (a: Vec3, b: Vec3): boolean =>
  Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.z, b.z);

export const EXACT: Quantity<string | boolean> = {
  agree: Object.is,
  show: (value) => (typeof value === "string" ? value : value ? "yes" : "no"),
  json: (value) => value,
};

export const COUNT: Quantity<number> = {
  agree: Object.is,
  show: String,
  json: Number,
  gap: (a, b) => signed(b - a, 0),
};

export const ID: Quantity<number> = {
  agree: Object.is,
  show: (id) => (id ? formatId(id) : "none"),
  json: (id) => (id ? formatId(id) : null),
};

export const LENGTH: Quantity<number> = {
  agree: (a, b, tolerance) => Object.is(a, b) || Math.abs(a - b) <= tolerance,
  show: (value) => metres(value),
  json: shortestFloat32,
  gap: (a, b) => `${signed(b - a, 3)} m`,
};

/** A number of no stated unit. */
export const NUMBER: Quantity<number> = {
  ...LENGTH,
  show: (value) => String(shortestFloat32(value)),
  gap: (a, b) => signed(b - a, 3),
};

export function vectorIn(unit: string): Quantity<Vec3> {
  return {
    agree: (a, b, tolerance) => identical(a, b) || length(subtract(a, b)) <= tolerance,
    show: (value) => `${formatVector(value, 3)} ${unit}`.trimEnd(),
    json: ({ x, y, z }) => ({ x: shortestFloat32(x), y: shortestFloat32(y), z: shortestFloat32(z) }),
    gap: (a, b) => `${fixed(length(subtract(a, b)), 3)} ${unit}`.trimEnd(),
  };
}

const turn = (a: number, b: number): number => ((b - a + 540) % 360) - 180;

export const HEADING: Quantity<number> = {
  // A tolerance in metres is the sideways step of a point one metre ahead.
  agree: (a, b, tolerance) =>
    Object.is(a, b) || Math.abs(turn(a, b)) <= Math.max(HEADING_TOLERANCE, (tolerance * 180) / Math.PI),
  show: (degrees) => `${fixed(degrees, 1)}°`,
  json: shortestFloat32,
  gap: (a, b) => `${signed(turn(a, b), 1)}°`,
};

export const PLACE: Quantity<Place> = {
  agree: (a, b, tolerance) => (a.cell === b.cell && identical(a, b)) || distanceBetween(a, b) <= tolerance,
  // Coordinates are landblock-local, so two that lie across a border need their cells.
  show: (place, other) =>
    formatVector(place, 3) +
    (other?.cell && place.cell && landblockOf(other.cell) !== landblockOf(place.cell)
      ? ` at ${formatId(place.cell)}`
      : ""),
  json: placeState,
  gap: (a, b) => metres(distanceBetween(a, b)),
};

/** An outdoor cell follows from the position, which has a tolerance of its own. */
export const CELL: Quantity<Place["cell"]> = {
  ...ID,
  agree: (a, b) => a === b || a === NO_CELL || b === NO_CELL || !(isIndoors(a) || isIndoors(b)),
};

export const PLANE: Quantity<Plane> = {
  agree: (a, b, tolerance) =>
    (identical(a.normal, b.normal) || length(subtract(a.normal, b.normal)) <= NORMAL_TOLERANCE) &&
    LENGTH.agree(a.d, b.d, tolerance),
  show: ({ normal, d }) =>
    isLevel(normal) ? `floor at Z ${fixed(-d, 2)}` : `${formatVector(normal, 3)}, d ${fixed(d, 2)}`,
  json: ({ normal, d }) => ({
    normal: [normal.x, normal.y, normal.z].map(shortestFloat32),
    d: shortestFloat32(d),
  }),
};

export const isLevel = (normal: Vec3): boolean => normal.z > 1 - NORMAL_TOLERANCE;

export function listOf<Value>(member: Quantity<Value>): Quantity<readonly Value[]> {
  return {
    agree: (a, b, tolerance) =>
      a.length === b.length && a.every((value, index) => member.agree(value, b[index] as Value, tolerance)),
    show: (values) => values.map((value) => member.show(value)).join("; ") || "none",
    json: (values) => values.map(member.json),
  };
}
