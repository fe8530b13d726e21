import type { FoundData, Opened } from "@dreamscope/workbench";
import type { RunInfo } from "./protocol";

/** A recording that is open in the worker. The page names it by its handle. */
export interface Run extends Opened {
  readonly handle: number;
  /** Aborted when the run is closed; long work should stop then. */
  readonly signal: AbortSignal;
  /** Its file in private storage, once it has one. */
  storedKey?: string;
  /** How it compares with the data that its request expected. */
  readonly match?: FoundData["match"];
}

export const runs = new Map<number, Run>();

export function runAt(handle: number): Run {
  const run = runs.get(handle);
  if (!run) throw new DOMException("The recording has been closed.", "AbortError");
  return run;
}

let revision = 0;

export async function describeRun({ handle, recording, source }: Run): Promise<RunInfo> {
  const [bytes, directory, geometry] = await Promise.all([
    source.size(),
    recording.directory(),
    recording.geometry(),
  ]);
  const { id, manifest, frames, eventCount, finished, warnings, gaps } = recording;
  revision += 1;
  return {
    handle,
    revision,
    bytes,
    directory,
    geometry,
    id,
    manifest,
    frames,
    eventCount,
    finished,
    warnings,
    gaps,
  };
}
