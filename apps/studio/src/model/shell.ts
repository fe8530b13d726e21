import { BehaviorSubject } from "rxjs";
import { Lifetime } from "./lifetime";
import type { Notices } from "./notices";
import type { Player } from "./player";
import type { Recordings } from "./recordings";

export type Theme = "dark" | "light";

/** What covers the workspace, and how it looks. */
export class Shell extends Lifetime {
  /** The id of the dialog that is open. */
  readonly dialog$ = new BehaviorSubject<string | null>(null);
  /** The id of the page that covers the workspace. With no recording, the start page shows. */
  readonly page$ = new BehaviorSubject<string | null>(null);

  constructor(
    readonly theme$: BehaviorSubject<Theme>,
    private readonly notices: Notices,
    private readonly player: Player,
    recordings: Recordings,
  ) {
    super();
    this.own(recordings.handle$.subscribe(() => this.page$.next(null)));
  }

  openDialog(id: string): void {
    this.notices.dropHints();
    this.dialog$.next(id);
  }

  closeDialog(): void {
    this.dialog$.next(null);
  }

  showPage(id: string | null): void {
    this.player.pause();
    this.page$.next(id);
  }

  toggleTheme(): void {
    this.theme$.next(this.theme$.value === "dark" ? "light" : "dark");
  }
}
