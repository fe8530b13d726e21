import type { Layout } from "@dreamscope/core";
import { ParquetWriter, type SchemaElement, type Writer } from "hyparquet-writer";
import {
  type Column,
  RECORDING_COLUMN,
  type Rows,
  type Table,
  type TableSource,
  textOf,
} from "../tables/table";
import { readTables, TABLES, type Work } from "../tables/tables";

const STRING = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const SCALARS: Partial<Record<Layout["kind"], Partial<SchemaElement>>> = {
  f32: { type: "FLOAT" },
  f64: { type: "DOUBLE" },
  count: { type: "INT64" },
  i32: { type: "INT64" },
  flag: { type: "BOOLEAN" },
};

function schemaOf({ name, layout }: Column): SchemaElement[] {
  const head = { name, repetition_type: "OPTIONAL" } as const;
  if (layout.kind === "struct")
    return [{ ...head, num_children: layout.members.length }, ...layout.members.flatMap(schemaOf)];
  if (layout.kind !== "list") return [{ ...head, ...(SCALARS[layout.kind] ?? STRING) }];
  return [
    { ...head, converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    ...schemaOf({ name: "element", layout: layout.of }),
  ];
}

function parquetValue(layout: Layout, value: unknown): unknown {
  if (value === undefined || value === null) return null;
  if (layout.kind === "list") return (value as unknown[]).map((element) => parquetValue(layout.of, element));
  if (layout.kind === "struct") {
    const struct = value as Record<string, unknown>;
    return Object.fromEntries(
      layout.members.map((each) => [each.name, parquetValue(each.layout, struct[each.name])]),
    );
  }
  const type = SCALARS[layout.kind]?.type;
  return type === "INT64" ? BigInt(value as number) : type ? value : textOf(layout, value);
}

function tableWriter(table: Table, writer: Writer) {
  const columns = [RECORDING_COLUMN, ...table.columns];
  const schema = [{ name: table.name, num_children: columns.length }, ...columns.flatMap(schemaOf)];
  const parquet = new ParquetWriter({ writer, schema });
  return {
    add: (rows: Rows) =>
      parquet.write({
        rowGroupSize: rows[0]?.length,
        columnData: columns.map(({ name, layout }, at) => ({
          name,
          data: (rows[at] ?? []).map((value) => parquetValue(layout, value)),
        })),
      }),
    finish: () => parquet.finish(),
  };
}

/** Writes every table, the empty ones too, so that a query over many exports never lacks a file or a column. */
export async function writeParquet(
  sources: readonly TableSource[],
  writerFor: (table: string) => Writer,
  work?: Work,
): Promise<void> {
  const writers = new Map(TABLES.map((table) => [table, tableWriter(table, writerFor(table.name))]));
  const requests = TABLES.map((table) => ({ table, columns: table.columns }));
  for await (const { table, rows } of readTables(sources, requests, work))
    await writers.get(table)?.add(rows);
  for (const writer of writers.values()) await writer.finish();
}
