import { expose } from "comlink";
import { openRun } from "./open-run";
import { sweep } from "./private-storage";
import type { OpenProgress, OpenRequest, RunInfo } from "./protocol";
import { type Run, runAt, runs } from "./runs";
import { type ServiceName, serviceNamed } from "./services";

const lifetimes = new Map<number, AbortController>();

const api = {
  open(handle: number, request: OpenRequest, report: (progress: OpenProgress) => void): Promise<RunInfo> {
    const lifetime = new AbortController();
    lifetimes.set(handle, lifetime);
    return openRun(handle, request, lifetime.signal, report);
  },

  close(handle: number): void {
    lifetimes.get(handle)?.abort();
    lifetimes.delete(handle);
    runs.delete(handle);
  },

  async ask(handle: number, name: ServiceName, ...args: unknown[]): Promise<unknown> {
    const service = (await serviceNamed(name)) as (run: Run, ...args: unknown[]) => unknown;
    return service(runAt(handle), ...args);
  },

  sweep,
};

export type WorkerApi = typeof api;

expose(api);
