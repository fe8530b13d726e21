import { filter, firstValueFrom, throwError, timeout } from "rxjs";
import { moment$ } from "../../engine/moment";
import { view$ } from "../../engine/view";

/** As long as a read by URL may take. A frame that cannot be read never arrives. */
const PATIENCE_MS = 30_000;

/** Waits until the frame that the view wants is the one on screen. */
export async function arrival(frame: number): Promise<void> {
  await firstValueFrom(
    moment$.pipe(
      filter((moment) => moment.frame === frame && moment.event === view$.value.event),
      timeout({
        first: PATIENCE_MS,
        with: () => throwError(() => new Error(`Frame ${frame} could not be shown.`)),
      }),
    ),
  );
}
