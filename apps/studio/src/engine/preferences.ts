import { BehaviorSubject, skip } from "rxjs";
import type { z } from "zod";

const PREFIX = "dreamscope.";

/** Local storage, which a browser may deny or fill; the studio then works on without remembering. */
export const preferences = {
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(PREFIX + key, value);
    } catch {
      // The value still holds for this visit.
    }
  },
};

/** A subject whose value survives a reload, and follows other tabs. */
export function remembered<Value>(
  key: string,
  schema: z.ZodType<Value>,
  initial: Value,
): BehaviorSubject<Value> {
  function load(): Value {
    try {
      return schema.parse(JSON.parse(preferences.getItem(key) ?? ""));
    } catch {
      return initial;
    }
  }
  const subject = new BehaviorSubject(load());
  subject.pipe(skip(1)).subscribe((value) => preferences.setItem(key, JSON.stringify(value)));
  addEventListener("storage", (event) => event.key === PREFIX + key && subject.next(load()));
  return subject;
}
