import { formatId, type ObjectPlacement } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { openDialog } from "../../engine/dialog";
import { notify } from "../../engine/notices";
import { reopenSession, session$ } from "../../engine/session";

/** The object that the placement dialog opens on. */
export const placing$ = new BehaviorSubject<number | undefined>(undefined);

export function askForPlacement(object?: number): void {
  placing$.next(object);
  openDialog("place");
}

/** The placement goes into the recording, so recent recordings, links and saved files keep it. */
export async function place(placement: ObjectPlacement): Promise<void> {
  const others = (session$.value?.manifest.options.placements ?? []).filter(
    ({ object }) => object !== placement.object,
  );
  if (await reopenSession({ options: { placements: [...others, placement] } })) {
    notify(`Placed object ${formatId(placement.object)}.`);
  }
}
