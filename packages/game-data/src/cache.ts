import { LRUCache } from "lru-cache";

/**
 * Remembers what `load` gave, up to a total size of `maxSize`. Callers of one key share a load that is under
 * way, and a load that fails is not remembered.
 */
export function cached<Value extends object>(
  maxSize: number,
  sizeOf: (value: Value) => number,
  load: (key: number) => Promise<Value>,
): (key: number) => Promise<Value> {
  const cache = new LRUCache<number, Value>({
    maxSize,
    sizeCalculation: (value) => Math.min(Math.max(sizeOf(value), 1), maxSize),
    ignoreFetchAbort: true,
    fetchMethod: (key) => load(key),
  });
  return (key) => cache.forceFetch(key);
}
