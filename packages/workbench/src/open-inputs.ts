import { InputError } from "@dreamscope/core";
import type { Input } from "@dreamscope/importers";
import {
  type ByteSink,
  type ByteSource,
  createMemoryStore,
  isRecording,
  openRecording,
  type Recording,
} from "@dreamscope/recording";
import { recordWithGeometry } from "./add-geometry";
import { type ImportSettings, recordImport } from "./record";

/** An input that can be read by range is used in place when it turns out to be a recording. */
export interface Openable extends Input {
  readonly source?: ByteSource;
}

/** Where an import is written. It can be read while it grows. */
export type Store = ByteSink & ByteSource;

export interface OpenSettings extends ImportSettings {
  /** Memory by default. */
  readonly createStore?: () => Promise<Store>;
}

export interface Opened {
  readonly recording: Recording;
  /** The recording's own bytes. */
  readonly source: ByteSource;
}

const MAGIC_BYTES = 8;
const READ_BYTES = 1 << 20;

export async function* chunksOf(source: ByteSource, length?: number): AsyncIterable<Uint8Array> {
  const size = length ?? (await source.size());
  for (let offset = 0; offset < size; offset += READ_BYTES) {
    yield await source.read(offset, Math.min(READ_BYTES, size - offset));
  }
}

export async function openableFrom(source: ByteSource): Promise<Openable> {
  return { name: source.name, size: await source.size(), source, chunks: () => chunksOf(source) };
}

export async function recordingSourceOf({ source, size }: Openable): Promise<ByteSource | undefined> {
  if (!source || (size ?? 0) < MAGIC_BYTES) return undefined;
  return isRecording(await source.read(0, MAGIC_BYTES)) ? source : undefined;
}

/** Turns any mix of supported files into one recording. */
export async function openInputs(inputs: readonly Openable[], settings: OpenSettings = {}): Promise<Opened> {
  const sources = await Promise.all(inputs.map(recordingSourceOf));
  const [source, second] = sources.filter((each) => each !== undefined);
  const others = inputs.filter((_, index) => !sources[index]);
  if (second) {
    throw new InputError(
      `only one recording opens at a time, and ${source?.name} is one too; compare them instead`,
      {
        file: second.name,
      },
    );
  }
  if (source && Object.keys(settings.options?.model ?? {}).length > 0) {
    throw new InputError("the model runs at import, so its settings need the packet capture itself", {
      file: source.name,
    });
  }
  const base = source && (await openRecording(source));
  if (source && base && others.length === 0 && !settings.options?.placements?.length) {
    return { recording: base, source };
  }
  const store = await (settings.createStore?.() ?? createMemoryStore(inputs[0]?.name));
  await (base ? recordWithGeometry(store, base, others, settings) : recordImport(store, others, settings));
  return { recording: await openRecording(store), source: store };
}
