import { stat } from "node:fs/promises";
import type { Check } from "@dreamscope/analysis";
import { InputError } from "@dreamscope/core";
import { checkFromQuery, checkIdOf, type QueryFile, type TableSource } from "@dreamscope/sql";
import { onFile, readText } from "../files";
import { filesUnder } from "../inputs";
import { withDatabase } from "./database";

async function pathsAt(place: string): Promise<string[]> {
  if (!(await onFile(place, () => stat(place))).isDirectory()) return [place];
  const paths = (await filesUnder(place)).map(({ path }) => path).filter((path) => /\.sql$/i.test(path));
  if (paths.length === 0) throw new InputError("the folder holds no .sql file", { file: place });
  return paths;
}

/** The queries of `check --sql`: each file, and the `.sql` files under each folder. */
export async function readQueryFiles(places: readonly string[]): Promise<QueryFile[]> {
  const files = new Map<string, QueryFile>();
  for (const name of new Set((await Promise.all(places.map(pathsAt))).flat())) {
    const id = checkIdOf({ name });
    const namesake = files.get(id);
    if (namesake) throw new InputError(`${namesake.name} is the check ${id} too; rename one`, { file: name });
    files.set(id, { name, sql: await readText(name) });
  }
  return [...files.values()];
}

export async function checksFromQueries(files: readonly QueryFile[], source: TableSource): Promise<Check[]> {
  if (files.length === 0) return [];
  return withDatabase([source], async ({ query }) => {
    const checks = [];
    for (const file of files) checks.push(await checkFromQuery(file, query, source.recording.frames));
    return checks;
  });
}
