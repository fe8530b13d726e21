import { openRun } from "./open-run";
import { sweep } from "./private-storage";
import type { ServiceName, Services, WorkerApi } from "./protocol";
import { type Run, runAt, runs } from "./runs";
import * as moment from "./services/moment";
import * as opening from "./services/opening";
import * as recording from "./services/recording";
import * as stepping from "./services/stepping";

interface ServiceModule {
  readonly services: Partial<Services>;
}

interface ServiceModules {
  readonly atHand?: readonly ServiceModule[];
  /** Those that the first screen does not need. They are fetched when a service that is not at hand is asked for. */
  readonly onDemand?: readonly (() => Promise<ServiceModule>)[];
}

type Service = (run: Run | null, ...args: unknown[]) => unknown;

const tableOf = (modules: readonly ServiceModule[]): Partial<Record<ServiceName, Service>> =>
  Object.assign({}, ...modules.map(({ services }) => services));

/** Opens recordings and answers questions about them, with the model's own services and those given. */
export function createHost({ atHand = [], onDemand = [] }: ServiceModules = {}): WorkerApi {
  const lifetimes = new Map<number, AbortController>();
  const loaded = tableOf([moment, opening, recording, stepping, ...atHand]);
  // Questions wait on one promise, which keeps their order: a search gives way to the one that starts after it.
  let loading: Promise<void> | undefined;
  async function loadOnDemand(): Promise<void> {
    try {
      Object.assign(loaded, tableOf(await Promise.all(onDemand.map((load) => load()))));
    } finally {
      loading = undefined;
    }
  }
  return {
    open(handle, request, report) {
      const lifetime = new AbortController();
      lifetimes.set(handle, lifetime);
      return openRun(handle, request, lifetime.signal, report);
    },
    close(handle) {
      lifetimes.get(handle)?.abort();
      lifetimes.delete(handle);
      runs.delete(handle);
    },
    async ask(handle, name, ...args) {
      if (!loaded[name]) {
        loading ??= loadOnDemand();
        await loading;
      }
      const service = loaded[name];
      if (!service) throw new Error(`The worker has no service named ${name}.`);
      return service(handle === null ? null : runAt(handle), ...args);
    },
    sweep,
  };
}
