import { type Guid, toGuid } from "@dreamscope/core";
import type { QueryResult } from "@dreamscope/sql";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import type { Mark } from "../timeline";

type Row = readonly unknown[];

export const cellText = (value: unknown): string =>
  value === null ? "NULL" : typeof value === "object" ? JSON.stringify(value) : String(value);

/** Where a row leads, by its columns `frame`, `event` and `guid`. */
export function placeOf({ columns }: QueryResult, row: Row): { frame?: number; event?: number; guid?: Guid } {
  const cellNamed = (name: string): unknown =>
    row[columns.findIndex((column) => column.toLowerCase() === name)];
  const whole = (value: unknown) =>
    Number.isInteger(value) && (value as number) >= 0 ? (value as number) : undefined;
  const guid = cellNamed("guid");
  return {
    frame: whole(cellNamed("frame")),
    event: whole(cellNamed("event")),
    guid: /^0x[0-9a-f]{1,8}$/i.test(String(guid)) ? toGuid(Number(guid)) : undefined,
  };
}

export function goToRow(studio: Studio, result: QueryResult, row: Row): void {
  const { frame, event, guid } = placeOf(result, row);
  const isOfItems = "move" in result.read || "inventory" in result.read || "item" in result.read;
  const selection = selecting(isOfItems ? { item: guid } : { guid });
  if (frame !== undefined) studio.player.goTo({ frame, event }, selection);
  else studio.view.change(selection);
}

export function marksOf(studio: Studio, result: QueryResult): Mark[] {
  const told = result.columns.flatMap((name, at) =>
    /^(recording|frame|event)$/i.test(name) ? [] : [{ name, at }],
  );
  return result.rows.flatMap((row): Mark[] => {
    const { frame, event } = placeOf(result, row);
    if (frame === undefined) return [];
    const text = told.map(({ name, at }) => `${name} ${cellText(row[at])}`).join(", ");
    return [{ frame, event, tone: "accent", text, run: () => goToRow(studio, result, row) }];
  });
}

/** What is unknown comes last in either direction. */
export function sortedRows(rows: readonly Row[], column: number, direction: 1 | -1): Row[] {
  const collator = new Intl.Collator("en");
  return rows.toSorted((first, second) => {
    const [a, b] = [first[column], second[column]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order =
      typeof a === "number" && typeof b === "number" ? a - b : collator.compare(cellText(a), cellText(b));
    return order * direction;
  });
}

/** The columns that hold a number, and nothing but numbers and NULL. */
export const numericColumns = ({ columns, rows }: QueryResult): number[] =>
  [...columns.keys()].filter(
    (at) =>
      rows.some((row) => typeof row[at] === "number") &&
      rows.every((row) => row[at] === null || typeof row[at] === "number"),
  );
