import { createHash } from "node:crypto";

/** Enough requests at once to hide a remote store's delay, and few enough to run out of nothing. */
const AT_ONCE = 32;

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Loads each key, and leaves out what has gone meanwhile. */
export async function loadAll<Value>(
  keys: readonly string[],
  load: (key: string) => Promise<Value | undefined>,
): Promise<Value[]> {
  const values: (Value | undefined)[] = [];
  const documents = keys.filter((key) => /\/[0-9a-f]{64}\.json$/.test(key));
  for (let at = 0; at < documents.length; at += AT_ONCE) {
    values.push(...(await Promise.all(documents.slice(at, at + AT_ONCE).map(load))));
  }
  return values.filter((value) => value !== undefined);
}
