import { formatId, type ObjectPlacement } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";

/** The object that is being placed. */
export class Placing extends FeatureState {
  /** The object that the placement dialog opens on. */
  readonly placing$ = new BehaviorSubject<number | undefined>(undefined);

  askForPlacement(object?: number): void {
    this.placing$.next(object);
    this.studio.shell.openDialog("place");
  }
}

/** The placement goes into the recording, so recent recordings, links and saved files keep it. */
export async function place(studio: Studio, placement: ObjectPlacement): Promise<void> {
  const others = (studio.recording$.value?.manifest.options.placements ?? []).filter(
    ({ object }) => object !== placement.object,
  );
  if (await studio.recordings.reopen({ options: { placements: [...others, placement] } })) {
    studio.notices.notify(`Placed object ${formatId(placement.object)}.`);
  }
}
