import { formatId, InputError } from "@dreamscope/core";
import type { DataFile, Entry } from "./data-file";
import { RecordReader } from "./records/reader";

export type Parser<Value> = (reader: RecordReader) => Value;

export const parseEntry = async <Value>(file: DataFile, entry: Entry, parse: Parser<Value>): Promise<Value> =>
  parse(new RecordReader(await file.read(entry), entry.id, file.source.name));

/** Undefined where the file has no such record. */
export async function findRecord<Value>(
  file: DataFile,
  id: number,
  parse: Parser<Value>,
): Promise<Value | undefined> {
  const entry = await file.find(id);
  return entry && parseEntry(file, entry, parse);
}

export async function readRecord<Value>(file: DataFile, id: number, parse: Parser<Value>): Promise<Value> {
  const entry = await file.find(id);
  if (!entry) throw file.error("the file has no such record", `record ${formatId(id)}`);
  return parseEntry(file, entry, parse);
}

/** A bad record costs only itself: its message is added to `problems`, and the result is undefined. */
export async function orProblem<Value>(
  reading: Promise<Value>,
  problems: Set<string>,
): Promise<Value | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.add(error.message);
    return undefined;
  }
}
