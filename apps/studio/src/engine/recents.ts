import { z } from "zod";
import type { RunInfo } from "../worker/protocol";
import { notify } from "./notices";
import { remembered } from "./preferences";
import { ask, sweepStorage } from "./worker";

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

/** Newest first. */
export const recents$ = remembered<Recent[]>("recents", z.array(recentSchema), []);

function setRecents(next: Recent[]): void {
  const keep = next.map(({ key }) => key);
  const drop = recents$.value.map(({ key }) => key).filter((key) => !keep.includes(key));
  recents$.next(next);
  // A file that cannot be deleted now is taken as a stray by a later sweep.
  sweepStorage(keep, drop).catch(() => undefined);
}

export const forget = (recent: Recent): void =>
  setRecents(recents$.value.filter(({ key }) => key !== recent.key));

/** Keeps a copy of the run in the browser, for the recent list and for links that name it. */
export async function remember(run: RunInfo): Promise<void> {
  try {
    const key = await ask(run, "keep");
    const { id, bytes, frames, manifest } = run;
    const inputs = manifest.sources.map(({ sha256 }) => sha256);
    const others = recents$.value.filter((each) => each.key !== key && (id === null || each.id !== id));
    const recent = { id, key, title: manifest.title, bytes, frames, inputs, openedAt: Date.now() };
    setRecents([recent, ...others].slice(0, MOST_RECENTS));
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") return;
    notify(
      "The browser's storage is full or switched off, so no copy is kept. After a reload, open the file again.",
      "warning",
    );
  }
}
