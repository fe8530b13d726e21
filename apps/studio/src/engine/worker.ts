import { proxy, wrap } from "comlink";
import type { OpenProgress, OpenRequest, RunInfo } from "../worker/protocol";
import type { ServiceName, Services } from "../worker/services";
import type { WorkerApi } from "../worker/worker";
import StudioWorker from "../worker/worker?worker";

export type ServiceArgs<Name extends ServiceName> =
  Parameters<Services[Name]> extends [unknown, ...infer Args] ? Args : never;
export type ServiceResult<Name extends ServiceName> = Awaited<ReturnType<Services[Name]>>;

const worker = wrap<WorkerApi>(new StudioWorker());

let lastHandle = 0;

/** Opens a recording in the worker. It stays open until the signal aborts, which also cancels the opening. */
export function openRun(
  request: OpenRequest,
  signal: AbortSignal,
  onProgress: (progress: OpenProgress) => void = () => undefined,
): Promise<RunInfo> {
  const handle = ++lastHandle;
  signal.addEventListener("abort", () => worker.close(handle));
  return worker.open(handle, request, proxy(onProgress));
}

/** Calls one of the worker's services on an open run. */
export function ask<Name extends ServiceName>(
  run: Pick<RunInfo, "handle">,
  name: Name,
  ...args: ServiceArgs<Name>
): Promise<ServiceResult<Name>> {
  return worker.ask(run.handle, name, ...args) as Promise<ServiceResult<Name>>;
}

export const sweepStorage = (keep: string[], drop: string[]): Promise<void> => worker.sweep(keep, drop);

export const isCancellation = (error: unknown): boolean =>
  error instanceof Error && error.name === "AbortError";
