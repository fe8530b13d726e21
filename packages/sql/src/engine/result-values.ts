import { shortestFloat32 } from "@dreamscope/core";
import { DataType, type Field, Precision, type Vector } from "apache-arrow";

/** As in the event log, a number that JSON lacks is its name. */
const jsonNumber = (value: number): number | string => (Number.isFinite(value) ? value : String(value));

const membersOf = (type: DataType): Field[] => type.children as Field[];

/** A value of a result, as JSON holds it. */
export function jsonValue(type: DataType, value: unknown): unknown {
  if (value === null || value === undefined) return null;
  if (DataType.isDictionary(type)) return jsonValue(type.dictionary, value);
  if (DataType.isDate(type) || DataType.isTimestamp(type)) return new Date(Number(value)).toJSON();
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") {
    return jsonNumber(
      DataType.isFloat(type) && type.precision === Precision.SINGLE ? shortestFloat32(value) : value,
    );
  }
  if (typeof value !== "object") return value;
  if (DataType.isList(type) || DataType.isFixedSizeList(type))
    return Array.from(value as Vector, (element) => jsonValue(type.valueType, element));
  if (DataType.isMap(type)) {
    const entries = [...(value as Iterable<[unknown, unknown]>)];
    return Object.fromEntries(
      entries.map(([key, member]) => [jsonValue(type.keyType, key), jsonValue(type.valueType, member)]),
    );
  }
  if (!DataType.isStruct(type)) return String(value);
  const members = [...(value as Iterable<[string, unknown]>)];
  return Object.fromEntries(
    membersOf(type).map((field, at) => [field.name, jsonValue(field.type, members[at]?.[1])]),
  );
}

/** Arrow's reader gets these wrong, so a query must cast them. */
export const isUnreadable = (type: DataType): boolean =>
  DataType.isInterval(type) ||
  DataType.isUnion(type) ||
  (membersOf(type)?.some((each) => isUnreadable(each.type)) ?? false);
