import { decodeText, enforceLimit } from "@dreamscope/core";
import { combineLatest, distinctUntilChanged, map } from "rxjs";
import { z } from "zod";
import { pickFiles } from "../../bindings/files";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { CheckRunner } from "../findings";

/** A team's own checks. They hold for all its recordings, so they stay until they are removed. */
export class QueryChecks extends FeatureState {
  readonly files$ = this.studio.preferences.remembered(
    "sql-checks",
    z.array(z.object({ name: z.string(), sql: z.string() })),
    [],
  );
  private readonly checkRunner = this.studio.state(CheckRunner);
  private applied = { handle: 0, files: this.files$.value };

  /** They wait for the built-in checks, which know when a recording is whole and may be read. */
  constructor(studio: Studio) {
    super(studio);
    const checked$ = this.checkRunner.checking$.pipe(
      map(({ stage, handle }) => (stage === "done" ? handle : 0)),
      distinctUntilChanged(),
    );
    this.own(
      combineLatest([checked$, this.files$]).subscribe(([handle, files]) => {
        const before = this.applied.handle === handle ? this.applied.files : [];
        if (handle === 0 || files === before || files.length + before.length === 0) return;
        this.applied = { handle, files };
        this.apply(handle).catch(studio.notices.reportError);
      }),
    );
  }

  /** A file takes the place of one with its name. */
  async load(): Promise<void> {
    const files = new Map(this.files$.value.map((file) => [file.name, file]));
    const picked = await pickFiles();
    for (const { name, file } of picked) {
      enforceLimit("documentBytes", file.size, { file: name });
      files.set(name, { name, sql: await decodeText(new Uint8Array(await file.arrayBuffer())) });
    }
    if (picked.length === 0) return;
    this.files$.next([...files.values()]);
    this.studio.view.showPanel("bottom", "findings");
  }

  remove(name: string): void {
    this.files$.next(this.files$.value.filter((file) => file.name !== name));
  }

  private async apply(handle: number): Promise<void> {
    const faults = await this.studio.worker.ask({ handle }, "setQueryChecks", this.files$.value);
    for (const fault of faults) this.studio.notices.notify(fault, "error");
    if (this.studio.recording$.value?.handle === handle) this.checkRunner.runChecks();
  }
}
