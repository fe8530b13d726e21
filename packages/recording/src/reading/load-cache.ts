import { LRUCache } from "lru-cache";

interface LoadCache<Key, Value> {
  get(key: Key): Promise<Value>;
  keepOnly(keys: readonly Key[]): void;
}

/** Keeps what was used most recently, up to a total size. Callers that ask at once share one load. */
export function createLoadCache<Key extends object | number, Value>(
  maxSize: number,
  sizeOf: (key: Key) => number,
  load: (key: Key) => Promise<Value>,
): LoadCache<Key, Value> {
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
  return {
    get: (key) => cache.memo(key),
    keepOnly(keys) {
      for (const key of [...cache.keys()]) if (!keys.includes(key)) cache.delete(key);
    },
  };
}
