import { InputError } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import {
  type ByteSource,
  blobSource,
  createMemoryStore,
  openRecording,
  urlSource,
} from "@dreamscope/recording";
import {
  chunksOf,
  inBatches,
  matchData,
  type Openable,
  type Opened,
  type OpenSettings,
  openAsLinkData,
  openableFrom,
  openInputs,
  openSlice,
  recordEvents,
  type Store,
} from "@dreamscope/workbench";
import { createPrivateFile, discard, type PrivateFile, StorageFull, storedSource } from "./private-storage";
import type { OpenProgress, OpenRequest, Origin, RunInfo } from "./protocol";
import { describeRun, type Run, runAt, runs } from "./runs";
import { yieldToEventLoop } from "./scheduling";

/** Larger inputs are imported straight to private storage, so that memory stays flat. */
const IN_MEMORY_BYTES = 16 << 20;
/** Scenarios of more entity-seconds than this are about as large. */
const IN_MEMORY_SCENARIO = 20_000;
/** Small enough that a seek or a cancel gets in promptly between the chunks of a dense capture. */
const CHUNK_BYTES = 1 << 16;
/** An import that takes longer than this is shown while it runs. */
const PARTIAL_EVERY_MS = 1500;

type Settings = Required<OpenSettings>;

async function inputFrom(source: ByteSource): Promise<Openable> {
  async function* chunks(): AsyncIterable<Uint8Array> {
    for await (const chunk of chunksOf(source)) {
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
        await yieldToEventLoop();
        yield chunk.subarray(at, at + CHUNK_BYTES);
      }
    }
  }
  return { ...(await openableFrom(source)), chunks };
}

async function sourceAt(origin: Origin, settings: Settings): Promise<ByteSource> {
  switch (origin.kind) {
    case "url":
      return urlSource(origin.url);
    case "slice":
      return (await openSlice(origin.data)).source;
    case "run":
      return runAt(origin.handle).source;
    case "stored":
      return storedSource(origin.key, origin.name).catch(() => {
        throw new InputError("the browser no longer holds its copy; open the file again", {
          file: origin.name,
        });
      });
    case "scenario": {
      const { manifest, events } = simulate(origin.scenario.name, origin.scenario);
      const store = await settings.createStore();
      async function* batches() {
        for (const batch of inBatches(events)) yield await yieldToEventLoop().then(() => batch);
      }
      await recordEvents(store, manifest, batches(), settings);
      return store;
    }
  }
}

async function openRequest(
  { origin, files = [], expected }: OpenRequest,
  settings: Settings,
): Promise<Opened> {
  if (origin?.kind === "url" && expected?.live && files.length === 0) {
    const source = await urlSource(origin.url, { growing: true });
    return matchData({ source, recording: await openRecording(source, { growing: true }) }, expected);
  }
  const sources = files.map(({ file, name }) => blobSource(file, name));
  if (origin) sources.unshift(await sourceAt(origin, settings));
  const inputs = await Promise.all(sources.map(inputFrom));
  return expected ? openAsLinkData(expected, inputs, settings) : openInputs(inputs, settings);
}

function isLarge({ origin, files = [] }: OpenRequest): boolean {
  if (origin?.kind !== "scenario") {
    return origin !== undefined || files.reduce((sum, { file }) => sum + file.size, 0) > IN_MEMORY_BYTES;
  }
  return (origin.scenario.entities ?? 1) * (origin.scenario.seconds ?? 60) > IN_MEMORY_SCENARIO;
}

/** Publishes the growing store now and then, so that the page can scrub it. */
function showWhileGrowing(handle: number, signal: AbortSignal, report: (progress: OpenProgress) => void) {
  let store: Store | undefined;
  let partial: Run | undefined;
  let showing: Promise<void> = Promise.resolve();
  async function show(source: Store): Promise<void> {
    if (partial?.source === source) await partial.recording.refresh();
    else partial = { handle, signal, source, recording: await openRecording(source, { growing: true }) };
    if (partial.recording.frames === 0 || signal.aborted) return;
    runs.set(handle, partial);
    report({ kind: "partial", info: await describeRun(partial) });
  }
  const timer = setInterval(() => {
    // A store with no whole chunk in it yet cannot be opened, and is tried again next time.
    showing = showing.then(() => store && show(store)).catch(() => undefined);
  }, PARTIAL_EVERY_MS);
  return {
    watch(next: Store): Store {
      store = next;
      return next;
    },
    stop(): Promise<void> {
      clearInterval(timer);
      return showing;
    },
  };
}

export async function openRun(
  handle: number,
  request: OpenRequest,
  signal: AbortSignal,
  report: (progress: OpenProgress) => void,
  onDisk = isLarge(request),
): Promise<RunInfo> {
  const growing = showWhileGrowing(handle, signal, report);
  const written: PrivateFile[] = [];
  const name = request.files?.[0]?.name ?? "recording";
  async function createStore(): Promise<Store> {
    const file = onDisk ? await createPrivateFile(name).catch(() => undefined) : undefined;
    if (file) written.push(file);
    return growing.watch(file ?? createMemoryStore(name));
  }
  try {
    const onProgress = (share: number | null): void => report({ kind: "share", share });
    const opened = await openRequest(request, {
      options: request.options ?? {},
      signal,
      createStore,
      onProgress,
    });
    await growing.stop();
    signal.throwIfAborted();
    const file = written.find((each) => each === opened.source);
    await file?.seal();
    await Promise.all(written.filter((each) => each !== file).map(discard));
    const alreadyStored = request.origin?.kind === "stored" && !file ? request.origin.key : undefined;
    const run: Run = { ...opened, handle, signal, storedKey: file?.key ?? alreadyStored };
    runs.set(handle, run);
    return await describeRun(run);
  } catch (error) {
    await growing.stop();
    // What was shown while it grew is about to lose its file.
    runs.delete(handle);
    await Promise.allSettled(written.map(discard));
    if (!(error instanceof StorageFull)) throw error;
    const info = await openRun(handle, request, signal, report, false);
    return {
      ...info,
      warnings: [...info.warnings, "The browser's storage is full, so this is held in memory."],
    };
  }
}
