import type { Client, Manifest, WorldEvent } from "@dreamscope/core";
import { ChunkWriter } from "../container/chunk-writer";
import { loadHashes } from "../container/hashes";
import { loadZstd } from "../container/zstd";
import { compilePacking } from "../packing/event-packing";
import { type ByteSink, createMemoryStore } from "../sources/source";
import { Outbox } from "./outbox";
import { Recorder, SPACING, type Spacing } from "./recorder";
import { currentLayout } from "./released-layouts";

export interface Writer {
  /** Frames never go down, but geometry may come at any time. The event must not change afterwards. */
  add(event: WorldEvent): void;
  /** Resolves when the sink has taken all that is ready. A fast producer awaits it now and then. */
  drain(): Promise<void>;
  /** Closes the chunk, even in mid-frame, so that a reader sees every event so far. */
  flush(): Promise<void>;
  /** Returns the recording's id. */
  finish(manifest: Manifest): Promise<string>;
}

export interface WriterOptions {
  /** What a reader is told until the manifest is written. */
  readonly title?: string;
  readonly frameRate?: number | null;
  readonly liveSession?: string;
  readonly client?: Client;
  readonly spacing?: Partial<Spacing>;
}

/** Resolves once the sink holds a recording that opens, as yet without events. */
export async function createWriter(sink: ByteSink, options: WriterOptions = {}): Promise<Writer> {
  const [hashes] = await Promise.all([loadHashes(), loadZstd()]);
  const { title = "", frameRate = null, liveSession, client } = options;
  const { layout, measures } = currentLayout();
  const outbox = new Outbox(sink);
  const opening = { title, frameRate, liveSession, client, layout, measures };
  const chunkWriter = new ChunkWriter(opening, hashes, (bytes) => outbox.send(bytes));
  let recorder: Recorder | undefined = new Recorder(chunkWriter, compilePacking(layout), {
    ...SPACING,
    ...options.spacing,
  });
  const open = (): Recorder => {
    if (!recorder) throw new Error("The recording is already finished.");
    return recorder;
  };
  await outbox.drain();
  return {
    add: (event) => open().add(event),
    drain: () => outbox.drain(),
    async flush() {
      recorder?.flush();
      await outbox.drain();
    },
    async finish(manifest) {
      const id = open().finish(manifest);
      recorder = undefined;
      await outbox.drain();
      return id;
    },
  };
}

export async function writeRecording(
  events: Iterable<WorldEvent>,
  manifest: Manifest,
  spacing?: Partial<Spacing>,
): Promise<Uint8Array> {
  const store = createMemoryStore();
  const writer = await createWriter(store, { title: manifest.title, frameRate: manifest.frameRate, spacing });
  for (const event of events) writer.add(event);
  await writer.finish(manifest);
  return store.bytes();
}
