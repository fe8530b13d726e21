import type { QueryClient } from "@tanstack/react-query";
import { BehaviorSubject } from "rxjs";
import { HeldQueries } from "../../scene/held-queries";

interface Source<Key, Value> {
  readonly client: QueryClient;
  /** The start of each query's key. */
  readonly scope: readonly unknown[];
  readonly load: (key: Key) => Promise<Value>;
  readonly onError: (error: unknown) => void;
}

/**
 * Queries that follow the camera or the playhead. They are fetched one at a time, in the order in which they are
 * wanted now, so a scrub piles up no work behind its seeks.
 */
export class Streamed<Key extends string | number, Value> {
  /** Those that are wanted and have arrived. */
  readonly loaded$ = new BehaviorSubject<ReadonlyMap<Key, Value>>(new Map());
  /** The newest to be loaded, which stands in while the next is on its way. */
  newest: Value | undefined;
  private readonly queries: HeldQueries<Key, Value>;
  private readonly failed = new Set<Key>();
  private wanted: readonly Key[] = [];
  private loading: Promise<void> | undefined;

  constructor(private readonly source: Source<Key, Value>) {
    this.queries = new HeldQueries(source.client, source.scope);
  }

  /** Releases all others. It emits nothing until the caller's turn has ended, so a render may call it. */
  want(keys: readonly Key[]): void {
    if (keys.length === this.wanted.length && keys.every((key, index) => key === this.wanted[index])) return;
    this.wanted = keys;
    this.loading ??= Promise.resolve().then(() => this.loadWanted());
  }

  async ready(): Promise<void> {
    await this.loading;
  }

  dispose(): void {
    this.wanted = [];
    this.queries.dispose();
    this.loaded$.complete();
  }

  private async loadWanted(): Promise<void> {
    for (let fetched = 0; ; fetched++) {
      this.queries.hold(this.wanted);
      const key = this.wanted.find((each) => this.queries.get(each) === undefined && !this.failed.has(each));
      // Each emission costs a picture, so a long list shows after 1, 2, 4 and so on.
      if (key === undefined || Number.isInteger(Math.log2(fetched || 1)) || this.wanted.length === 1)
        this.publish();
      if (key === undefined) break;
      await this.queries
        .fetch(key, () => this.source.load(key))
        .catch((error) => {
          this.failed.add(key);
          this.source.onError(error);
        });
    }
    this.loading = undefined;
  }

  private publish(): void {
    const before = this.loaded$.value;
    const loaded = new Map<Key, Value>();
    for (const key of this.wanted) {
      const value = this.queries.get(key);
      if (value === undefined) continue;
      loaded.set(key, value);
      this.newest = value;
    }
    if (loaded.size !== before.size || [...loaded.keys()].some((key) => !before.has(key)))
      this.loaded$.next(loaded);
  }
}
