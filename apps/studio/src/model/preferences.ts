import { BehaviorSubject, type Observable, skip } from "rxjs";
import type { z } from "zod";
import { Lifetime } from "./lifetime";

/** Local storage, or a stand-in for it. Reading and writing may throw. */
export interface KeyValueStorage extends Pick<Storage, "getItem" | "setItem"> {
  /** The keys that another tab has changed. */
  readonly changedKeys$: Observable<string | null>;
}

const PREFIX = "dreamscope.";

/** A browser may deny or fill its storage; the studio then works on without remembering. */
export class Preferences extends Lifetime {
  constructor(private readonly storage: KeyValueStorage) {
    super();
  }

  getItem(key: string): string | null {
    try {
      return this.storage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  setItem(key: string, value: string): void {
    try {
      this.storage.setItem(PREFIX + key, value);
    } catch {
      // The value still holds for this visit.
    }
  }

  /** A subject whose value survives a reload, and follows other tabs. */
  remembered<Value>(key: string, schema: z.ZodType<Value>, initial: Value): BehaviorSubject<Value> {
    const load = (): Value => {
      try {
        return schema.parse(JSON.parse(this.getItem(key) ?? ""));
      } catch {
        return initial;
      }
    };
    const subject = new BehaviorSubject(load());
    this.own(subject.pipe(skip(1)).subscribe((value) => this.setItem(key, JSON.stringify(value))));
    this.own(
      this.storage.changedKeys$.subscribe((changed) => changed === PREFIX + key && subject.next(load())),
    );
    return subject;
  }
}
