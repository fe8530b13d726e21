import type { ImportOptions, Manifest, WorldEvent } from "@dreamscope/core";
import type { Input } from "@dreamscope/importers";
import { type ByteSink, createWriter } from "@dreamscope/recording";

export interface ImportSettings {
  readonly options?: ImportOptions;
  readonly signal?: AbortSignal;
  /** The share done, from 0 to 1; null for a stream. */
  readonly onProgress?: (share: number | null) => void;
}

/** Enough events between pauses to keep the writer busy, and few enough that a cancel is prompt. */
const EVENTS_PER_BATCH = 20_000;

/** Imports outside formats into a recording, and gives its id. */
export async function recordImport(
  sink: ByteSink,
  inputs: readonly Input[],
  { options = {}, signal, onProgress }: ImportSettings,
): Promise<string> {
  // The studio fetches the importers only when it has a file for them.
  const { importInputs } = await import("@dreamscope/importers/import-inputs");
  const writer = await createWriter(sink, { title: inputs[0]?.name });
  const manifest = await importInputs(inputs, {
    options,
    signal,
    emit: (event) => writer.add(event),
    drain: () => writer.drain(),
    onProgress: (read, total) => onProgress?.(total ? read / total : null),
  });
  return writer.finish(manifest);
}

/** Writes events that already exist, such as a scenario's, into a recording, and gives its id. */
export async function recordEvents(
  sink: ByteSink,
  manifest: Manifest,
  batches: AsyncIterable<readonly WorldEvent[]> | Iterable<readonly WorldEvent[]>,
  { signal, onProgress }: ImportSettings = {},
): Promise<string> {
  const writer = await createWriter(sink, { title: manifest.title, frameRate: manifest.frameRate });
  for await (const batch of batches) {
    signal?.throwIfAborted();
    for (const event of batch) writer.add(event);
    await writer.drain();
    onProgress?.((batch.at(-1)?.frame ?? 0) / Math.max(manifest.frames, 1));
  }
  return writer.finish(manifest);
}

export function* inBatches(events: Iterable<WorldEvent>): Iterable<readonly WorldEvent[]> {
  let batch: WorldEvent[] = [];
  for (const event of events) {
    if (batch.push(event) < EVENTS_PER_BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
