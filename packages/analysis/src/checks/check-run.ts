// One pass serves every check. Handlers are sorted by event type up front, so an event costs one look-up,
// the calls of the checks that asked for its type, and one application to the world that they all share.
import {
  applyEvent,
  type Client,
  createWorld,
  type Entity,
  type EventType,
  type Frame,
  type FrameRange,
  type GeometryEvent,
  type Guid,
  isDelta,
  isRestart,
  keyframeEvents,
  messageOf,
  nameOf,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { CLIENT_RULES } from "@dreamscope/motion";
import type { Check, Observation, Watcher } from "./check";
import { BUILT_IN_REGISTER, concernsClient, type KnownDivergence, type Register } from "./divergences";
import { FindingGroups } from "./finding-groups";
import { CHECKS } from "./index";
import type { CheckReport, CheckResult } from "./report";
import { secondsOf } from "./seconds";
import { LoadedLandblocks } from "./world/loaded-landblocks";

export interface CheckOptions {
  readonly checks?: readonly Check[];
  readonly register?: Register;
  readonly client?: Client;
}

interface Tally {
  readonly check: Check;
  readonly groups: FindingGroups;
  watcher: Watcher;
  cases: number;
  error: string | null;
}

type Handler = (event: WorldEvent, entity?: Entity) => void;

interface Dispatch {
  readonly handlers: { readonly tally: Tally; readonly handle: Handler }[];
  sawModelled: boolean;
}

class CheckRun {
  private readonly tallies: Tally[];
  private readonly register: Register;
  private readonly client: Client;
  private readonly matches = new Map<KnownDivergence, number>();
  private readonly gaps: FrameRange[] = [];
  private dispatches = new Map<EventType, Dispatch>();
  private frameWatchers: Tally[] = [];
  private clockWatchers: Tally[] = [];
  private seconds = 0;
  private world = createWorld();
  private openFrame: Frame | undefined;
  private lastFrame = toFrame(0);
  /** How many of the last frame's events have come, and whether a handler has the newest of them now. */
  private eventsInFrame = 0;
  private isDispatching = false;
  private lastTime: number | null = null;
  /** What a check says about earlier frames rests on events that were lost or replayed out of context. */
  private trustedFrom = 0;

  constructor(
    private readonly geometry: readonly GeometryEvent[],
    private readonly landblocks: LoadedLandblocks,
    { checks = CHECKS, register = BUILT_IN_REGISTER, client = "acdream" }: CheckOptions,
  ) {
    this.client = client;
    this.register = register.filter(({ id, builtIn }) => !builtIn || concernsClient(id, client));
    this.tallies = checks.map((check) => {
      return { check, groups: new FindingGroups(check), watcher: {}, cases: 0, error: null };
    });
    this.startWatchers();
  }

  /** Takes the next events. A frame may be spread over several calls. */
  push(events: readonly WorldEvent[]): void {
    for (const event of events) {
      if (isRestart(event)) this.restart();
      if (event.frame !== this.openFrame) {
        this.closeFrame();
        if (event.frame !== this.lastFrame) this.eventsInFrame = 0;
        this.openFrame = this.lastFrame = event.frame;
        this.lastTime = event.time ?? this.lastTime;
        this.tellTime(event.frame, this.lastTime);
      }
      this.eventsInFrame++;
      const dispatch = this.dispatches.get(event.type);
      if (dispatch) this.deliver(dispatch, event);
      applyEvent(this.world, event);
    }
  }

  /** Skips damaged frames. `after` is the world beyond them. */
  skip(gap: FrameRange, after: World): void {
    this.gaps.push(gap);
    this.resume(toFrame(gap.to + 1), after);
  }

  /** Goes on at a frame whose past is lost. The checks start afresh, and learn the world unjudged. */
  resume(frame: Frame, after: World): void {
    this.openFrame = undefined;
    this.trustedFrom = Number.POSITIVE_INFINITY;
    this.world = createWorld();
    this.startWatchers();
    this.push(inCommitOrder(keyframeEvents(after)));
    this.closeFrame();
    this.eventsInFrame = 0;
    this.trustedFrom = frame;
  }

  /** The results so far, without what only the end of the recording can show. */
  report(): CheckReport {
    const groups = this.tallies.map((tally) => tally.groups.list());
    return {
      checks: this.tallies.map((tally, index) =>
        this.resultOf(tally, groups[index]?.some((finding) => finding.accepted === null) ?? false),
      ),
      findings: groups.flat().sort((a, b) => a.frame - b.frame),
      divergences: this.register.map((entry) => {
        return {
          id: entry.id,
          reason: entry.reason,
          builtIn: entry.builtIn,
          matches: this.matches.get(entry) ?? 0,
        };
      }),
      gaps: [...this.gaps],
    };
  }

  /** A recording may run on after its last event, so give its last frame and length where they are known. */
  finish(lastFrame = this.lastFrame, seconds = this.lastTime): CheckReport {
    this.endWatchers(lastFrame, seconds);
    return this.report();
  }

  /** Nothing that the checks remember of one run of a client holds for its next. */
  private restart(): void {
    this.endWatchers(this.lastFrame, this.lastTime);
    this.startWatchers();
  }

  private endWatchers(lastFrame: Frame, seconds: number | null): void {
    this.closeFrame();
    this.tellTime(lastFrame, seconds);
    for (const tally of this.tallies) this.guard(tally, () => tally.watcher.end?.(lastFrame, seconds));
  }

  private deliver(dispatch: Dispatch, event: WorldEvent): void {
    if (event.provenance === "modelled") {
      dispatch.sawModelled = true;
      return;
    }
    const { guid } = event as { guid?: Guid };
    const entity = guid && this.world.entities.get(guid);
    this.isDispatching = true;
    for (const { tally, handle } of dispatch.handlers) {
      try {
        handle(event, entity);
      } catch (error) {
        this.retire(tally, error);
      }
    }
    this.isDispatching = false;
  }

  private tellTime(frame: Frame, time: number | null): void {
    this.seconds = secondsOf({ frame, time: time ?? undefined });
    for (const tally of this.clockWatchers) this.guard(tally, () => tally.watcher.clock?.());
  }

  private closeFrame(): void {
    const frame = this.openFrame;
    if (frame === undefined) return;
    this.openFrame = undefined;
    for (const tally of this.frameWatchers) this.guard(tally, () => tally.watcher.frameEnd?.(frame));
  }

  private guard(tally: Tally, call: () => void): void {
    try {
      call();
    } catch (error) {
      this.retire(tally, error);
    }
  }

  private retire(tally: Tally, error: unknown): void {
    tally.error = `The check broke down at frame ${this.lastFrame}: ${messageOf(error)}`;
    tally.watcher = {};
    this.sortHandlers();
  }

  private startWatchers(): void {
    for (const tally of this.tallies) {
      tally.watcher = {};
      if (tally.error || this.obstacleTo(tally.check)) continue;
      this.guard(tally, () => {
        tally.watcher = tally.check.watch({
          world: this.world,
          geometry: this.geometry,
          landblocks: this.landblocks,
          client: this.client,
          here: () => ({ frame: this.lastFrame, event: this.eventsInFrame }),
          now: () => this.seconds,
          judged: () => {
            if (this.lastFrame >= this.trustedFrom) tally.cases++;
          },
          report: (observation) => this.record(tally, observation),
        });
      });
    }
    this.sortHandlers();
  }

  private sortHandlers(): void {
    const dispatches = new Map<EventType, Dispatch>();
    for (const tally of this.tallies) {
      const { clock: _clock, frameEnd: _frameEnd, end: _end, ...byType } = tally.watcher;
      for (const [type, handle] of Object.entries(byType) as [EventType, Handler][]) {
        const dispatch = dispatches.get(type) ?? {
          handlers: [],
          sawModelled: !!this.dispatches.get(type)?.sawModelled,
        };
        dispatches.set(type, dispatch);
        dispatch.handlers.push({ tally, handle });
      }
    }
    this.dispatches = dispatches;
    this.clockWatchers = this.tallies.filter((tally) => tally.watcher.clock);
    this.frameWatchers = this.tallies.filter((tally) => tally.watcher.frameEnd);
  }

  private record(tally: Tally, observation: Observation): void {
    const { frame, guid, message } = observation;
    if (frame < this.trustedFrom || !concernsClient(observation.divergence, this.client)) return;
    const isHere = this.isDispatching && frame === this.lastFrame;
    const event = observation.event ?? (isHere ? this.eventsInFrame : null);
    const { world } = this;
    const known = this.register.find((entry) => entry.explains(tally.check.id, observation, world));
    if (known) this.matches.set(known, (this.matches.get(known) ?? 0) + 1);
    const name = observation.name ?? (guid && nameOf(world.entities.get(guid) ?? { guid }, world));
    tally.groups.add({ frame, event, guid: guid || null, message }, name || null, known?.id ?? null);
  }

  private resultOf(tally: Tally, failed: boolean): CheckResult {
    const { check, cases, error } = tally;
    const unchecked = !failed && (error !== null || cases === 0);
    return {
      id: check.id,
      contract: check.contract,
      status: unchecked ? "not-checked" : failed ? "failed" : "passed",
      cases,
      lacks: unchecked ? (error ?? this.lackOf(tally)) : null,
      error,
    };
  }

  /** Why the check cannot run at all. */
  private obstacleTo({ onlyIf, needsWholeHistory }: Check): string | undefined {
    if (onlyIf && !CLIENT_RULES[this.client][onlyIf])
      return `The client ${this.client} has no such contract.`;
    if (needsWholeHistory && this.trustedFrom > 0)
      return "It needs the whole recording, with no part damaged or cut.";
    return undefined;
  }

  private lackOf({ check, watcher }: Tally): string {
    const obstacle = this.obstacleTo(check);
    if (obstacle) return obstacle;
    const withheld = [...this.dispatches].some(([type, dispatch]) => dispatch.sawModelled && type in watcher);
    return `The recording has no ${check.needs}.${withheld ? " Modelled values are not judged." : ""}`;
  }
}

function inCommitOrder(events: WorldEvent[]): WorldEvent[] {
  const rank = (event: WorldEvent): number => (isDelta(event) ? event.sequence : Number.MAX_SAFE_INTEGER);
  return events.sort((a, b) => a.frame - b.frame || rank(a) - rank(b));
}

export function createCheckRun(
  options: CheckOptions & {
    readonly geometry?: readonly GeometryEvent[];
    readonly landblocks?: LoadedLandblocks;
  } = {},
): CheckRun {
  const { geometry = [], landblocks = new LoadedLandblocks(geometry) } = options;
  return new CheckRun(geometry, landblocks, options);
}
