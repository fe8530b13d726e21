import { formatId, type ImportOptions, messageOf } from "@dreamscope/core";
import { BehaviorSubject, filter, firstValueFrom } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { NamedFile, RunInfo } from "../../worker/protocol";
import { playersOf } from "../import-options";
import type { FileGroup } from "./service";
import { type Summary, summarise } from "./summary";

/** It waits to be read while it has neither a summary nor an error. */
export interface SessionRow extends FileGroup {
  readonly options?: ImportOptions;
  readonly summary?: Summary;
}

export type Status = "error" | "failed" | "passed" | "waiting";

export function statusOf({ error, summary }: SessionRow): Status {
  if (error !== undefined || summary?.noVerdict !== undefined) return "error";
  return !summary ? "waiting" : summary.failed.length > 0 ? "failed" : "passed";
}

/** Reads and checks many sessions, one at a time, and keeps a row for each. */
export class SessionTable extends FeatureState {
  readonly rows$ = new BehaviorSubject<readonly SessionRow[]>([]);
  /** The row that is being read. */
  readonly reading$ = new BehaviorSubject<SessionRow | undefined>(undefined);
  /** The row whose recording was last opened. */
  readonly opened$ = new BehaviorSubject<string | undefined>(undefined);
  private work = new AbortController();

  /** Shows the table and starts to fill it. False, and nothing changes, if the files are one session. */
  async show(files: readonly NamedFile[]): Promise<boolean> {
    const before = this.studio.recording$.value?.handle;
    const groups = await this.studio.worker.askWithoutRun("groupFiles", files);
    // The user may have opened something else meanwhile.
    if (groups.length < 2 || this.studio.recording$.value?.handle !== before) return false;
    this.stop();
    this.rows$.next(groups);
    this.opened$.next(undefined);
    this.studio.recordings.failure$.next(null);
    this.studio.shell.showPage("sessions");
    void this.readWaiting();
    return true;
  }

  stop(): void {
    this.work.abort();
    this.reading$.next(undefined);
  }

  async readWaiting(): Promise<void> {
    this.stop();
    this.work = new AbortController();
    const signal = AbortSignal.any([this.work.signal, this.signal]);
    for (;;) {
      const row = this.rows$.value.find((each) => statusOf(each) === "waiting");
      this.reading$.next(row);
      if (!row) return;
      // What the user opens goes first.
      await firstValueFrom(this.studio.recordings.loading$.pipe(filter((loading) => loading === null)));
      const read = await this.read(row, signal).catch((error: unknown) => [
        { ...row, error: messageOf(error) },
      ]);
      if (signal.aborted) return;
      this.rows$.next(this.rows$.value.flatMap((each) => (each === row ? read : each)));
    }
  }

  async open(row: SessionRow): Promise<void> {
    const { name, files, options, summary } = row;
    if (!(await this.studio.recordings.open({ files, options }))) return;
    this.opened$.next(name);
    if (summary?.failed.length) this.studio.view.showPanel("bottom", "findings");
  }

  override dispose(): void {
    super.dispose();
    this.stop();
  }

  /** Gives the row with its summary, and a waiting row for each other client of its capture. */
  private async read(row: SessionRow, signal: AbortSignal): Promise<SessionRow[]> {
    signal.throwIfAborted();
    const { worker } = this.studio;
    const { files, options } = row;
    const lifetime = new AbortController();
    try {
      const run = await worker.openRun(
        { files, options },
        AbortSignal.any([signal, lifetime.signal]),
        () => undefined,
      );
      await this.deleteOnClosing(run);
      // Options do not apply to a file that is already a recording.
      const wasImported = !files.some(({ file }) => file.size === run.bytes);
      const others = options || !wasImported ? [] : playersOf(run.manifest).slice(1);
      return [
        { ...row, summary: await summarise(this.studio, run) },
        ...others.map(({ guid }) => ({
          name: `${row.name} (${formatId(guid)})`,
          files,
          options: { player: guid },
        })),
      ];
    } finally {
      lifetime.abort();
    }
  }

  private async deleteOnClosing(run: RunInfo): Promise<void> {
    const { worker, recents } = this.studio;
    const key = await worker.ask(run, "storedKeyOf");
    // A file that cannot be deleted now is taken as a stray by a later sweep.
    if (key)
      await worker
        .sweepStorage(
          recents.list$.value.map((recent) => recent.key),
          [key],
        )
        .catch(() => undefined);
  }
}
