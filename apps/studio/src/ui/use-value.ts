import { useCallback, useSyncExternalStore } from "react";
import type { BehaviorSubject } from "rxjs";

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
