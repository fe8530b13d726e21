import { type Pin, type PinTarget, type PinVerdict, pinKey } from "@dreamscope/evidence";
import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import { useAsk } from "../../bindings/use-ask";
import { useFeatureState } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { useValue } from "../../ui/use-value";
import { LinkSubject, lastingKey } from "./subject";

export const isPinned = (pins: readonly Pin[], target: PinTarget): boolean =>
  pins.some((pin) => pin.path === target.path && pinKey(pin) === pinKey(target));

/** The pinned values. */
export class PinStore extends FeatureState {
  private readonly linkSubject = this.studio.state(LinkSubject);
  readonly pins$ = new BehaviorSubject<readonly Pin[]>([]);

  constructor(studio: Studio) {
    super(studio);
    this.own(
      this.linkSubject.subject$
        .pipe(
          map((subject) => subject && lastingKey(subject.data)),
          distinctUntilChanged(),
        )
        .subscribe(() => this.pins$.next([])),
    );
  }

  unpin(target: PinTarget): void {
    this.pins$.next(this.pins$.value.filter((pin) => pinKey(pin) !== pinKey(target)));
  }

  togglePin(target: PinTarget): void {
    if (isPinned(this.pins$.value, target)) this.unpin(target);
    else if (this.studio.recording$.value) {
      this.studio.worker
        .ask(this.studio.recording$.value, "pinValue", target)
        .then((pin) => isPinned(this.pins$.value, pin) || this.pins$.next([...this.pins$.value, pin]))
        .catch(this.studio.notices.reportError);
    }
  }
}

/** Each pin, recomputed on the open recording. */
export function usePinVerdicts(): readonly PinVerdict[] {
  const pinStore = useFeatureState(PinStore);
  const linkSubject = useFeatureState(LinkSubject);
  const pins = useValue(pinStore.pins$);
  const importerChanged = useValue(
    linkSubject.subject$,
    (subject) => subject?.check?.importerChanged ?? false,
  );
  return useAsk("checkPins", pins.length > 0 ? [pins, importerChanged] : null).data ?? [];
}
