import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import { session$ } from "./session";
import { pause } from "./transport";

/** The key in `PAGES` of the page that covers the workspace. With no session, the start page shows. */
export const page$ = new BehaviorSubject<string | null>(null);

export function showPage(id: string | null): void {
  pause();
  page$.next(id);
}

session$
  .pipe(
    map((session) => session?.handle),
    distinctUntilChanged(),
  )
  .subscribe(() => page$.next(null));
