// Arrow's own builders need `eval`, which the studio's Content-Security-Policy forbids, and take a value at a time
// through several calls. These fill a column's arrays in one loop.
import type { Layout } from "@dreamscope/core";
import * as arrow from "apache-arrow";
import { type Column, type Rows, TEXT, textOf } from "../tables/table";

type Values = readonly unknown[];

const isKnown = (value: unknown): boolean => value !== undefined && value !== null;

function validityOf(values: Values): { length: number; nullCount: number; nullBitmap: Uint8Array } {
  const { length } = values;
  const nullBitmap = new Uint8Array((length + 7) >> 3);
  let nullCount = 0;
  for (let at = 0; at < length; at++) {
    if (isKnown(values[at])) nullBitmap[at >> 3] = (nullBitmap[at >> 3] as number) | (1 << (at & 7));
    else nullCount++;
  }
  return { length, nullCount, nullBitmap };
}

function numbersIn<Numbers extends Float32Array | Float64Array>(data: Numbers, values: Values): Numbers {
  for (let at = 0; at < values.length; at++) data[at] = (values[at] ?? 0) as number;
  return data;
}

/** Most texts repeat, so each is made once. `data` has each value's number among `texts`. */
function distinctTexts(layout: Layout, values: Values): { texts: string[]; data: Int32Array } {
  const numbers = new Map<unknown, number>();
  const texts: string[] = [];
  const data = new Int32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (!isKnown(value)) continue;
    // A map finds a signed 32-bit key several times faster.
    const key = layout.kind === "id" ? (value as number) | 0 : value;
    let number = numbers.get(key);
    if (number === undefined) {
      number = texts.push(textOf(layout, value)) - 1;
      numbers.set(key, number);
    }
    data[at] = number;
  }
  return { texts, data };
}

function textData(layout: Layout, values: Values): arrow.Data {
  const { texts, data: numbers } = distinctTexts(layout, values);
  const encoder = new TextEncoder();
  const encoded = texts.map((text) => encoder.encode(text));
  const valueOffsets = new Int32Array(values.length + 1);
  const bytesAt = (at: number) => (isKnown(values[at]) ? encoded[numbers[at] as number] : undefined);
  for (let at = 0; at < values.length; at++)
    valueOffsets[at + 1] = (valueOffsets[at] as number) + (bytesAt(at)?.length ?? 0);
  const data = new Uint8Array(valueOffsets[values.length] as number);
  for (let at = 0; at < values.length; at++) data.set(bytesAt(at) ?? [], valueOffsets[at]);
  return arrow.makeData({ type: new arrow.Utf8(), ...validityOf(values), valueOffsets, data });
}

/** Sends each text once. The engine fails on a dictionary within a list, so only a whole column is sent so. */
function dictionaryData(layout: Layout, values: Values): arrow.Data {
  const { texts, data } = distinctTexts(layout, values);
  const dictionary = new arrow.Vector([textData(TEXT, texts.length > 0 ? texts : [""])]);
  const type = new arrow.Dictionary(dictionary.type, new arrow.Int32());
  return arrow.makeData({ type, ...validityOf(values), data, dictionary });
}

function listData(element: Layout, lists: readonly (Values | undefined)[]): arrow.Data {
  const valueOffsets = new Int32Array(lists.length + 1);
  const elements: unknown[] = [];
  for (const [at, list] of lists.entries()) {
    for (const value of list ?? []) elements.push(value);
    valueOffsets[at + 1] = elements.length;
  }
  const child = dataOf(element, elements);
  const type = new arrow.List(new arrow.Field("element", child.type, true));
  return arrow.makeData({ type, ...validityOf(lists), valueOffsets, child });
}

function structData(
  members: readonly Column[],
  children: arrow.Data[],
  structs: Values,
): arrow.Data<arrow.Struct> {
  const fields = children.map(({ type }, at) => new arrow.Field(members[at]?.name ?? "", type, true));
  return arrow.makeData({ type: new arrow.Struct(fields), ...validityOf(structs), children });
}

/** Whole numbers go as doubles, which hold them all, and the engine casts them as it stores them. */
function dataOf(layout: Layout, values: Values, asText = textData): arrow.Data {
  const { length } = values;
  switch (layout.kind) {
    case "struct": {
      const structs = values as readonly (Record<string, unknown> | undefined)[];
      const children = layout.members.map((member) =>
        dataOf(
          member.layout,
          structs.map((struct) => struct?.[member.name]),
        ),
      );
      return structData(layout.members, children, structs);
    }
    case "list":
      return listData(layout.of, values as readonly (Values | undefined)[]);
    case "flag":
      return arrow.makeData({
        type: new arrow.Bool(),
        ...validityOf(values),
        data: arrow.util.packBools(values),
      });
    case "f32": {
      const data = numbersIn(new Float32Array(length), values);
      return arrow.makeData({ type: new arrow.Float32(), ...validityOf(values), data });
    }
    case "f64":
    case "count":
    case "i32": {
      const data = numbersIn(new Float64Array(length), values);
      return arrow.makeData({ type: new arrow.Float64(), ...validityOf(values), data });
    }
    default:
      return asText(layout, values);
  }
}

/** The rows as an Arrow stream. */
export function arrowBatch(columns: readonly Column[], rows: Rows): Uint8Array {
  const children = columns.map(({ layout }, at) => dataOf(layout, rows[at] ?? [], dictionaryData));
  const data = structData(columns, children, rows[0] ?? []);
  const batch = new arrow.RecordBatch(new arrow.Schema(data.type.children), data);
  return arrow.tableToIPC(new arrow.Table(batch), "stream");
}
