import { BehaviorSubject } from "rxjs";
import { dropHints } from "./notices";

/** The key in `DIALOGS` of the dialog that is open. */
export const dialog$ = new BehaviorSubject<string | null>(null);

export function openDialog(id: string): void {
  dropHints();
  dialog$.next(id);
}

export const closeDialog = (): void => dialog$.next(null);
