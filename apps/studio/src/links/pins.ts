import { type Pin, type PinTarget, type PinVerdict, pinKey } from "@dreamscope/evidence";
import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import { reportError } from "../engine/notices";
import { session$ } from "../engine/session";
import { useAsk } from "../engine/use-ask";
import { useValue } from "../engine/use-value";
import { ask } from "../engine/worker";
import { lastingKey, subject$ } from "./subject";

export const pins$ = new BehaviorSubject<readonly Pin[]>([]);

subject$
  .pipe(
    map((subject) => subject && lastingKey(subject.data)),
    distinctUntilChanged(),
  )
  .subscribe(() => pins$.next([]));

export const isPinned = (pins: readonly Pin[], target: PinTarget): boolean =>
  pins.some((pin) => pin.path === target.path && pinKey(pin) === pinKey(target));

export const unpin = (target: PinTarget): void =>
  pins$.next(pins$.value.filter((pin) => pinKey(pin) !== pinKey(target)));

export function togglePin(target: PinTarget): void {
  if (isPinned(pins$.value, target)) unpin(target);
  else if (session$.value) {
    ask(session$.value, "pinValue", target)
      .then((pin) => isPinned(pins$.value, pin) || pins$.next([...pins$.value, pin]))
      .catch(reportError);
  }
}

/** Each pin, recomputed on the open recording. */
export function usePinVerdicts(): readonly PinVerdict[] {
  const pins = useValue(pins$);
  const importerChanged = useValue(subject$, (subject) => subject?.check?.importerChanged ?? false);
  return useAsk("checkPins", pins.length > 0 ? [pins, importerChanged] : null).data ?? [];
}
