import { createHash } from "node:crypto";
import pLimit from "p-limit";

/** Enough requests at once to hide a remote store's delay, and few enough to run out of nothing. */
const AT_ONCE = 32;

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Loads each key, and leaves out what has gone meanwhile. */
export async function loadAll<Value>(
  keys: readonly string[],
  load: (key: string) => Promise<Value | undefined>,
): Promise<Value[]> {
  const documents = keys.filter((key) => /\/[0-9a-f]{64}\.json$/.test(key));
  const values = await pLimit(AT_ONCE).map(documents, (key) => load(key));
  return values.filter((value) => value !== undefined);
}
