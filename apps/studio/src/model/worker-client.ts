import { proxy } from "comlink";
import type {
  OpenProgress,
  OpenRequest,
  RunInfo,
  ServiceName,
  Services,
  WorkerApi,
} from "../worker/protocol";

export type ServiceArgs<Name extends ServiceName> =
  Parameters<Services[Name]> extends [unknown, ...infer Args] ? Args : never;

export type ServiceResult<Name extends ServiceName> = Awaited<ReturnType<Services[Name]>>;

/** The services whose first parameter is `null`. */
type RunlessName = {
  [Name in ServiceName]: null extends Parameters<Services[Name]>[0] ? Name : never;
}[ServiceName];

export const isCancellation = (error: unknown): boolean =>
  error instanceof Error && error.name === "AbortError";

/** The page's side of the worker. */
export class WorkerClient {
  private lastHandle = 0;

  constructor(private readonly host: WorkerApi) {}

  /** Opens a recording in the worker. It stays open until the signal aborts, which also cancels the opening. */
  openRun(
    request: OpenRequest,
    signal: AbortSignal,
    onProgress: (progress: OpenProgress) => void,
  ): Promise<RunInfo> {
    const handle = ++this.lastHandle;
    signal.addEventListener("abort", () => this.host.close(handle));
    return this.host.open(handle, request, proxy(onProgress));
  }

  /** Calls one of the worker's services on an open run. */
  ask<Name extends ServiceName>(
    run: Pick<RunInfo, "handle">,
    name: Name,
    ...args: ServiceArgs<Name>
  ): Promise<ServiceResult<Name>> {
    return this.host.ask(run.handle, name, ...args) as Promise<ServiceResult<Name>>;
  }

  /** Calls a service that is about no run, such as one that looks through files. */
  askWithoutRun<Name extends RunlessName>(
    name: Name,
    ...args: ServiceArgs<Name>
  ): Promise<ServiceResult<Name>> {
    return this.host.ask(null, name, ...args) as Promise<ServiceResult<Name>>;
  }

  sweepStorage(keep: string[], drop: string[]): Promise<void> {
    return this.host.sweep(keep, drop);
  }
}
