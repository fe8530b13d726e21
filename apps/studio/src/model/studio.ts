import type { Guid } from "@dreamscope/core";
import { QueryClient } from "@tanstack/react-query";
import { type BehaviorSubject, type Observable, pairwise } from "rxjs";
import { z } from "zod";
import type { RunInfo, ServiceName, WorkerApi } from "../worker/protocol";
import { ContributionRegistry } from "./contributions";
import { Lifetime } from "./lifetime";
import { type Moment, Moments } from "./moments";
import { nameIn } from "./names";
import { Notices } from "./notices";
import { Player } from "./player";
import { type KeyValueStorage, Preferences } from "./preferences";
import { Recents } from "./recents";
import { type OpenRecording, Recordings } from "./recordings";
import { Shell, type Theme } from "./shell";
import { ViewStore } from "./view";
import { type ServiceArgs, type ServiceResult, WorkerClient } from "./worker-client";
import { workerQuery } from "./worker-query";

/** All that the model needs of a browser. A test gives its own. */
export interface Environment {
  readonly worker: WorkerApi;
  readonly storage: KeyValueStorage;
  /** For each picture that the display shows, the milliseconds since subscribing. */
  readonly displayFrames$: Observable<number>;
  /** Used until the user chooses one. */
  readonly theme: Theme;
}

export type StateClass<State extends Lifetime> = new (studio: Studio) => State;

type Instances = Map<StateClass<Lifetime>, Lifetime>;

function disposeAll(instances: Instances): void {
  for (const instance of instances.values()) instance.dispose();
  instances.clear();
}

/** One studio's whole state. Features reach everything through it, and two studios share nothing. */
export class Studio extends Lifetime {
  readonly contributions = new ContributionRegistry();
  readonly notices = new Notices();
  readonly view = new ViewStore();
  readonly worker: WorkerClient;
  readonly preferences: Preferences;
  readonly recents: Recents;
  readonly recordings: Recordings;
  readonly moments: Moments;
  readonly player: Player;
  readonly shell: Shell;
  readonly queryClient = new QueryClient({
    // The worker answers with or without a network, and an answer about a revision never goes stale.
    defaultOptions: {
      queries: {
        networkMode: "always",
        staleTime: Infinity,
        gcTime: 20_000,
        retry: false,
        structuralSharing: false,
      },
    },
  });

  /** What is open, what is wanted of it, and what has arrived: the three values that nearly everything reads. */
  readonly recording$: BehaviorSubject<OpenRecording | null>;
  readonly view$ = this.view.current$;
  readonly moment$: BehaviorSubject<Moment>;

  private readonly ofStudio: Instances = new Map();
  private readonly ofRecording: Instances = new Map();

  constructor({ worker: host, storage, displayFrames$, theme }: Environment) {
    super();
    const { notices, view } = this;
    this.worker = new WorkerClient(host);
    this.preferences = new Preferences(storage);
    const { worker, preferences } = this;
    this.recents = new Recents(worker, notices, preferences);
    this.recordings = new Recordings(worker, view, notices, this.recents);
    const { recordings } = this;
    // This subscribes first, so that no other subscriber can be given the last recording's state.
    this.own(recordings.handle$.subscribe(() => disposeAll(this.ofRecording)));
    this.own(
      recordings.handle$
        .pipe(pairwise())
        .subscribe(
          ([closed]) => closed !== undefined && this.queryClient.removeQueries({ queryKey: [closed] }),
        ),
    );
    this.moments = new Moments(worker, recordings, view, notices);
    this.player = new Player({
      worker,
      recordings,
      view,
      moments: this.moments,
      notices,
      preferences,
      displayFrames$,
    });
    const theme$ = preferences.remembered("theme", z.enum(["dark", "light"]), theme);
    this.shell = new Shell(theme$, notices, this.player, recordings);
    this.recording$ = recordings.current$;
    this.moment$ = this.moments.current$;
  }

  /** This studio's instance of the class, made on first use. */
  state<State extends Lifetime>(Class: StateClass<State>): State {
    return this.instanceIn(this.ofStudio, Class);
  }

  /** The open recording's instance of the class, made on first use and disposed when that recording closes. */
  recordingState<State extends Lifetime>(Class: StateClass<State>): State {
    return this.instanceIn(this.ofRecording, Class);
  }

  /** As `worker.ask`, but through the query cache that `useAsk` shares. For a service whose answer does not vary. */
  query<Name extends ServiceName>(
    run: Pick<RunInfo, "handle" | "revision">,
    name: Name,
    ...args: ServiceArgs<Name>
  ): Promise<ServiceResult<Name>> {
    return this.queryClient.fetchQuery(workerQuery(this.worker, run, name, args));
  }

  /** What the thing is called at the moment on screen, else the last name that it had, else its GUID. */
  nameFor(guid: Guid): string {
    return nameIn(this.moment$.value.world, this.recording$.value?.directory, guid);
  }

  override dispose(): void {
    super.dispose();
    disposeAll(this.ofStudio);
    for (const part of [this.recordings, this.shell, this.player, this.moments, this.preferences])
      part.dispose();
    disposeAll(this.ofRecording);
    this.queryClient.clear();
  }

  private instanceIn<State extends Lifetime>(instances: Instances, Class: StateClass<State>): State {
    if (!instances.has(Class)) instances.set(Class, new Class(this));
    return instances.get(Class) as State;
  }
}
