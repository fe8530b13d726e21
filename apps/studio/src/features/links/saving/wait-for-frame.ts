import { filter, firstValueFrom, throwError, timeout } from "rxjs";
import type { Studio } from "../../../model/studio";

/** As long as a read by URL may take. A frame that cannot be read never arrives. */
const TIMEOUT_MS = 30_000;

/** Waits until the frame that the view wants is the one on screen. */
export async function waitForFrame(studio: Studio, frame: number): Promise<void> {
  await firstValueFrom(
    studio.moment$.pipe(
      filter((moment) => moment.frame === frame && moment.event === studio.view$.value.event),
      timeout({
        first: TIMEOUT_MS,
        with: () => throwError(() => new Error(`Frame ${frame} could not be shown.`)),
      }),
    ),
  );
}
