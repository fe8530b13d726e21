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

/** The object keeps its dump, and stands nowhere. */
export async function removePlacement(studio: Studio, object: number): Promise<void> {
  const recording = studio.recording$.value;
  if (!recording) return;
  const { request, manifest } = recording;
  // Files that are imported afresh keep their clocks and keys open to change. Anything else is copied.
  const isImported =
    !request.origin &&
    !request.expected &&
    manifest.sources.length > 0 &&
    manifest.sources.every(({ name }) => request.files?.some((file) => file.name === name)) &&
    request.options?.placements?.some((each) => each.object === object);
  const placements = request.options?.placements?.filter((each) => each.object !== object);
  const opened = isImported
    ? await studio.recordings.reopen({ options: { placements: placements?.length ? placements : undefined } })
    : await studio.recordings.open(
        {
          files: [
            { name: manifest.title, file: await studio.worker.ask(recording, "withoutPlacement", object) },
          ],
        },
        studio.view$.value,
      );
  if (opened) studio.notices.notify(`Object ${formatId(object)} has no place now.`);
}
