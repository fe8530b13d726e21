import { LRUCache } from "lru-cache";

/** Keeps what was used most recently, up to a total size. Callers that ask at once share one load. */
export function createLoadCache<Key extends object | number, Value>(
  maxSize: number,
  sizeOf: (key: Key) => number,
  load: (key: Key) => Promise<Value>,
): { get(key: Key): Promise<Value> } {
  const cache = new LRUCache<Key, Promise<Value>>({
    maxSize,
    // An entry that is larger than the cache is kept alone, or each step within it would load it again.
    sizeCalculation: (_, key) => Math.min(maxSize, Math.max(1, Math.ceil(sizeOf(key)))),
    memoMethod(key) {
      const loading = load(key);
      loading.catch(() => cache.delete(key));
      return loading;
    },
  });
  return { get: (key) => cache.memo(key) };
}
