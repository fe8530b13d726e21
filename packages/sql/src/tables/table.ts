import type { CheckReport } from "@dreamscope/analysis";
import { formatId, type Layout, type LayoutMember, SHORT_ID } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";

/** One of the recordings that a set of tables is made from. */
export interface TableSource {
  /** What its rows have in their `recording` column. */
  readonly name: string;
  readonly recording: Recording;
  /** For the `findings` table. By default, the built-in checks are run. */
  report?(): Promise<CheckReport>;
}

export interface Column {
  readonly name: string;
  readonly layout: Layout;
}

/** Some rows, as a list of values for each column that was asked for. Undefined and null are unknown. */
export type Rows = readonly (readonly unknown[])[];

export interface Table {
  readonly name: string;
  readonly about: string;
  /** All but `recording`, which every table has first. */
  readonly columns: readonly Column[];
}

export interface TableRequest {
  readonly table: Table;
  readonly columns: readonly Column[];
}

export interface RowBatch {
  readonly table: Table;
  /** The `recording` column, and then those that were asked for. */
  readonly rows: Rows;
}

export const TEXT: Layout = { kind: "text" };
export const COUNT: Layout = { kind: "count" };
export const NUMBER: Layout = { kind: "f64" };
export const FLAG: Layout = { kind: "flag" };
export const ID: Layout = { kind: "id" };

export const RECORDING_COLUMN: Column = { name: "recording", layout: TEXT };

export const columnsOf = (layouts: Record<string, Layout>): Column[] =>
  Object.entries(layouts).map(([name, layout]) => ({ name, layout }));

export const structOf = (columns: readonly Column[]): Layout => ({
  kind: "struct",
  members: columns.map((column): LayoutMember => ({ ...column, optional: true })),
});

/** The column's text for an id, an enum, a text or a log's value. */
export function textOf(layout: Layout, value: unknown): string {
  if (layout.kind === "id") return formatId(value as number, layout === SHORT_ID ? 4 : 8);
  return Array.isArray(value) ? `[${value.join(", ")}]` : String(value);
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function sqlTypeOf(layout: Layout): string {
  switch (layout.kind) {
    case "struct":
      return `STRUCT(${layout.members.map((each) => `${quoted(each.name)} ${sqlTypeOf(each.layout)}`).join(", ")})`;
    case "list":
      return `${sqlTypeOf(layout.of)}[]`;
    case "f32":
      return "FLOAT";
    case "f64":
      return "DOUBLE";
    case "count":
    case "i32":
      return "BIGINT";
    case "flag":
      return "BOOLEAN";
    default:
      return "VARCHAR";
  }
}
