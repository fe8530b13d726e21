import { filter, firstValueFrom, fromEvent, merge, NEVER, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";

/** Gives what the page was waiting for, or undefined if the user has opened something meanwhile. */
export async function waitOnPage(
  studio: Studio,
  page: string,
  awaited$: Observable<string> = NEVER,
): Promise<string | undefined> {
  studio.shell.showPage(page);
  const first = await firstValueFrom(
    merge(awaited$, studio.recording$.pipe(filter(Boolean)), fromEvent(window, "popstate")),
  );
  return typeof first === "string" ? first : undefined;
}
