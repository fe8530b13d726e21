import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { basename } from "node:path";
import { type ImportOptions, InputError, messageOf } from "@dreamscope/core";
import { type Input, importInputs } from "@dreamscope/importers";
import type { LiveStatus } from "@dreamscope/workbench";
import type { Feed } from "./feed";
import { LiveFile } from "./live-file";
import { PartJoiner } from "./part-joiner";

export interface LiveSettings {
  readonly feed: Feed;
  /** The recording to write. */
  readonly path: string;
  /** Dumps that go with it. */
  readonly inputs?: readonly Input[];
  readonly options?: ImportOptions;
  readonly warn: (message: string) => void;
}

/** How long an event may wait before it is on disk and announced. Each flush costs a chunk. */
const FLUSH_MS = 200;
const PROBLEMS_PRINTED = 10;

/** Records a feed until it ends or is stopped. Emits `status` when there is more to read, or the status has changed. */
export class LiveSession extends EventEmitter {
  status: LiveStatus;
  /** Never rejects: `status.failure` says what went wrong. */
  readonly ended: Promise<void>;
  private readonly joiner: PartJoiner;
  private readonly stopping = new AbortController();
  private readonly progress = { bytesRead: 0, skipped: 0, problem: null as string | null };

  private constructor(
    readonly settings: LiveSettings,
    readonly file: LiveFile,
  ) {
    super();
    this.setMaxListeners(0);
    this.joiner = new PartJoiner(file.add);
    const { input } = settings.feed;
    const liveSession = randomUUID().slice(0, 8);
    const path = `live/${liveSession}/${encodeURIComponent(basename(file.path))}`;
    const initial = { bytesWritten: 0, events: 0, restarts: 0, ended: false, failure: null };
    this.status = { path, file: file.path, input, ...this.progress, ...initial };
    file.opening = { title: input.name, liveSession, client: settings.options?.client };
    this.ended = this.record();
  }

  static async start(settings: LiveSettings): Promise<LiveSession> {
    return new LiveSession(settings, await LiveFile.create(settings.path));
  }

  /** Reads what has arrived, and finishes the recording. */
  stop(): Promise<void> {
    this.stopping.abort();
    return this.ended;
  }

  /** Stops, and closes the file. */
  async close(): Promise<void> {
    await this.stop();
    await this.file.close();
  }

  private async record(): Promise<void> {
    const { file, joiner, stopping } = this;
    const timer = setInterval(
      () =>
        file.flush().then(
          () => this.announce(),
          () => stopping.abort(),
        ),
      FLUSH_MS,
    );
    let failure: unknown;
    try {
      for await (const part of this.settings.feed.parts(stopping.signal)) await this.recordPart(part);
    } catch (error) {
      failure = error;
    }
    clearInterval(timer);
    await file.finish(failure ? undefined : joiner.manifest()).catch((error: unknown) => {
      failure ??= error;
    });
    this.announce({ ended: true, failure: failure ? messageOf(failure) : null });
  }

  private async recordPart(part: AsyncIterable<Uint8Array>): Promise<void> {
    const { feed, warn } = this.settings;
    const chunks = part[Symbol.asyncIterator]();
    const first = await chunks.next();
    if (first.done) return;
    const eventsBefore = this.joiner.events;
    try {
      await this.importPart({ name: feed.input.name, size: null, chunks: () => this.counted(first, chunks) });
    } catch (error) {
      const costsOnlyThisPart = feed.input.kind !== "stdin" && this.joiner.events === eventsBefore;
      if (!(error instanceof InputError) || !costsOnlyThisPart || this.file.failure) throw error;
      this.progress.problem = error.message;
      warn(error.message);
      feed.reject?.(error.reason);
      while (!(await chunks.next()).done);
    }
  }

  private async *counted(
    first: IteratorResult<Uint8Array>,
    rest: AsyncIterator<Uint8Array>,
  ): AsyncGenerator<Uint8Array> {
    for (let next = first; !next.done; next = await rest.next()) {
      this.progress.bytesRead += next.value.length;
      yield next.value;
    }
  }

  private async importPart(input: Input): Promise<void> {
    const { file, joiner, progress } = this;
    const { inputs = [], options = {}, warn } = this.settings;
    const isFirst = joiner.manifest() === undefined;
    const manifest = await importInputs(isFirst ? [...inputs, input] : [input], {
      options: isFirst ? options : { ...options, placements: undefined, offsets: undefined },
      emit: joiner.add,
      drain: file.drain,
      listener: {
        header({ title = input.name, frameRate, client }) {
          file.opening = { ...file.opening, title, frameRate, client: options.client ?? client };
          joiner.noteHeader();
        },
        skipped({ message }) {
          progress.problem = message;
          if (progress.skipped++ < PROBLEMS_PRINTED) warn(message);
        },
      },
    });
    joiner.endPart(manifest);
    // Beside dumps that open, a part in no known format is only warned of.
    if (!manifest.sources.some(({ name }) => name === input.name))
      throw new InputError(manifest.warnings.join(" "));
    for (const warning of manifest.warnings) warn(warning);
  }

  private announce(ending?: Pick<LiveStatus, "ended" | "failure">): void {
    const status = {
      ...this.status,
      ...this.progress,
      events: this.file.events,
      restarts: this.joiner.restarts,
      bytesWritten: this.file.events > 0 ? this.file.size : 0,
      ...ending,
    };
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.emit("status");
  }
}
