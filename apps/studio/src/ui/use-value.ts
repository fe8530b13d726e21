import { useCallback, useMemo, useSyncExternalStore } from "react";
import type { BehaviorSubject, Observable } from "rxjs";

/**
 * Binds a component to a subject. It renders only when the selected value changes identity, so `select`
 * must give a primitive or something that the subject's value already holds.
 */
export function useValue<Value>(subject: BehaviorSubject<Value>): Value;
export function useValue<Value, Part>(subject: BehaviorSubject<Value>, select: (value: Value) => Part): Part;
export function useValue<Value>(
  subject: BehaviorSubject<Value>,
  select?: (value: Value) => unknown,
): unknown {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const subscription = subject.subscribe(onChange);
      return () => subscription.unsubscribe();
    },
    [subject],
  );
  return useSyncExternalStore(subscribe, () => (select ? select(subject.value) : subject.value));
}

/**
 * For a value that is built anew at each reading. It is read at each change, and renders only if it then differs.
 * A new `read` is a new subscription, so memoise it.
 */
export function useDerivedValue<Value>(
  changes$: Observable<unknown>,
  read: () => Value,
  isSame: (a: Value, b: Value) => boolean,
): Value {
  const { subscribe, get } = useMemo(() => {
    let held = read();
    return {
      get: (): Value => held,
      subscribe(onChange: () => void): () => void {
        const subscription = changes$.subscribe(() => {
          const next = read();
          if (isSame(held, next)) return;
          held = next;
          onChange();
        });
        return () => subscription.unsubscribe();
      },
    };
  }, [changes$, read, isSame]);
  return useSyncExternalStore(subscribe, get);
}
