import { toFrame } from "@dreamscope/core";
import { type Pin, type PinTarget, type PinVerdict, pinKey } from "@dreamscope/evidence";
import { BehaviorSubject, pairwise } from "rxjs";
import { useAsk } from "../../bindings/use-ask";
import { useFeatureState } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { useValue } from "../../ui/use-value";
import { shiftFrom } from "./identity";
import { LinkSubject } from "./subject";

export const isPinned = (pins: readonly Pin[], target: PinTarget): boolean =>
  pins.some((pin) => pin.path === target.path && pinKey(pin) === pinKey(target));

/** The pinned values. */
export class PinStore extends FeatureState {
  private readonly linkSubject = this.studio.state(LinkSubject);
  readonly pins$ = new BehaviorSubject<readonly Pin[]>([]);
  /** Those of the recording before this one, which a cancelled import puts back. */
  private replaced: { handle: number; pins: readonly Pin[] } | undefined;

  constructor(studio: Studio) {
    super(studio);
    this.own(
      this.linkSubject.subject$.pipe(pairwise()).subscribe(([before, now]) => {
        const { replaced } = this;
        if (before && before.handle !== now?.handle)
          this.replaced = { handle: before.handle, pins: this.pins$.value };
        if (replaced && replaced.handle === now?.handle) return this.pins$.next(replaced.pins);
        const shift = before && now ? shiftFrom(before.identity.key, now.identity) : "unrelated";
        if (shift === 0) return;
        const kept = typeof shift === "number" ? this.pins$.value : [];
        this.pins$.next(
          kept.map((pin) => ({ ...pin, frame: toFrame(Math.max(pin.frame + Number(shift), 0)) })),
        );
      }),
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
