import { BehaviorSubject } from "rxjs";

/** The key in `DIALOGS` of the dialog that is open. */
export const dialog$ = new BehaviorSubject<string | null>(null);

export const openDialog = (id: string): void => dialog$.next(id);
export const closeDialog = (): void => dialog$.next(null);
