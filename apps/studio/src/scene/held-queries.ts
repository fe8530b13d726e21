import { CancelledError, type QueryClient, QueryObserver } from "@tanstack/react-query";

/**
 * Queries for code that paints, and so cannot use hooks. Those that are held stay in the query cache, however long
 * the playhead rests. The others are collected as any query is.
 */
export class HeldQueries<Key extends string | number, Value> {
  private readonly held = new Map<Key, { observer: QueryObserver<Value>; release: () => void }>();

  constructor(
    private readonly client: QueryClient,
    /** The start of each query's key. */
    private readonly scope: readonly unknown[],
  ) {}

  /** Releases all others. */
  hold(keys: readonly Key[]): void {
    for (const [key, { release }] of this.held) {
      if (keys.includes(key)) continue;
      release();
      this.held.delete(key);
    }
    for (const key of keys) {
      if (this.held.has(key)) continue;
      const observer = new QueryObserver<Value>(this.client, { queryKey: this.keyOf(key), enabled: false });
      this.held.set(key, { observer, release: observer.subscribe(() => undefined) });
    }
  }

  /** Undefined until a held query has been fetched. */
  get(key: Key): Value | undefined {
    return this.held.get(key)?.observer.getCurrentResult().data;
  }

  /** Until it ends, `get` gives the answer from before. */
  async fetch(key: Key, queryFn: () => Promise<Value>): Promise<void> {
    await this.client.fetchQuery({ queryKey: this.keyOf(key), queryFn, staleTime: 0 }).catch((error) => {
      if (!(error instanceof CancelledError)) throw error;
    });
  }

  dispose(): void {
    this.hold([]);
    this.client.removeQueries({ queryKey: this.scope });
  }

  private keyOf(key: Key): unknown[] {
    return [...this.scope, key];
  }
}
