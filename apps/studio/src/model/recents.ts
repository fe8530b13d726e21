import type { BehaviorSubject } from "rxjs";
import { z } from "zod";
import type { RunInfo } from "../worker/protocol";
import type { Notices } from "./notices";
import type { Preferences } from "./preferences";
import type { WorkerClient } from "./worker-client";

const recentSchema = z.object({
  /** The recording's hash; null for one that is unfinished. */
  id: z.string().nullable(),
  /** Its file in the browser's private storage. */
  key: z.string(),
  title: z.string(),
  bytes: z.number(),
  frames: z.number(),
  openedAt: z.number(),
  /** The hashes of the raw files that it was imported from. */
  inputs: z.array(z.string()),
});

export type Recent = z.output<typeof recentSchema>;

const MOST_RECENTS = 12;

/** The recordings that the browser keeps a copy of. */
export class Recents {
  /** Newest first. */
  readonly list$: BehaviorSubject<Recent[]>;

  constructor(
    private readonly worker: WorkerClient,
    private readonly notices: Notices,
    preferences: Preferences,
  ) {
    this.list$ = preferences.remembered<Recent[]>("recents", z.array(recentSchema), []);
  }

  forget(recent: Recent): void {
    this.setRecents(this.list$.value.filter(({ key }) => key !== recent.key));
  }

  /** Keeps a copy of the run in the browser, for the recent list and for links that name it. */
  async remember(run: RunInfo): Promise<void> {
    try {
      const key = await this.worker.ask(run, "keep");
      const { id, bytes, frames, manifest } = run;
      const inputs = manifest.sources.map(({ sha256 }) => sha256);
      const others = this.list$.value.filter((each) => each.key !== key && (id === null || each.id !== id));
      const recent = { id, key, title: manifest.title, bytes, frames, inputs, openedAt: Date.now() };
      this.setRecents([recent, ...others].slice(0, MOST_RECENTS));
    } catch (error) {
      if (error instanceof Error && error.name === "AbortError") return;
      this.notices.notify(
        "The browser's storage is full or switched off, so no copy is kept. After a reload, open the file again.",
        "warning",
      );
    }
  }

  private setRecents(next: Recent[]): void {
    const keep = next.map(({ key }) => key);
    const drop = this.list$.value.map(({ key }) => key).filter((key) => !keep.includes(key));
    this.list$.next(next);
    // A file that cannot be deleted now is taken as a stray by a later sweep.
    this.worker.sweepStorage(keep, drop).catch(() => undefined);
  }
}
