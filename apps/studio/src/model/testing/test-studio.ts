import { toFrame, type WorldEvent } from "@dreamscope/core";
import { DEFAULT_VIEW } from "@dreamscope/evidence";
import { filter, firstValueFrom, NEVER, Subject, scan } from "rxjs";
import { onTestFinished } from "vitest";
import { createHost } from "../../worker/host";
import { comparePositions } from "../../worker/position";
import type { OpenRequest, WorkerApi } from "../../worker/protocol";
import type { Moment } from "../moments";
import type { KeyValueStorage } from "../preferences";
import { Studio } from "../studio";
import { fileOf } from "./events";

export function memoryStorage(): KeyValueStorage {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    changedKeys$: NEVER,
  };
}

/** A studio whose worker runs in this thread, and whose display shows a picture only when told. */
export function testStudio({
  worker = createHost(),
  storage = memoryStorage(),
}: {
  worker?: WorkerApi;
  storage?: KeyValueStorage;
} = {}) {
  const intervals$ = new Subject<number>();
  const displayFrames$ = intervals$.pipe(scan((elapsed, interval) => elapsed + interval, 0));
  const studio = new Studio({ worker, storage, displayFrames$, theme: "dark" });
  onTestFinished(() => studio.dispose());

  /** Resolves when the position that the playhead was sent to is on screen. */
  async function arrived(): Promise<Moment> {
    await firstValueFrom(studio.player.state$.pipe(filter((state) => state !== "searching")));
    const isWanted = (moment: Moment): boolean =>
      moment.handle === studio.recording$.value?.handle &&
      comparePositions(moment, studio.player.position) === 0;
    return firstValueFrom(studio.moment$.pipe(filter(isWanted)));
  }

  async function open(request: OpenRequest, frame: number): Promise<Moment> {
    const opened = await studio.recordings.open(request, { ...DEFAULT_VIEW, frame: toFrame(frame) });
    if (!opened) throw new Error(studio.recordings.failure$.value ?? "The opening was cancelled.");
    return arrived();
  }

  const openScenario = (frame = 0): Promise<Moment> =>
    open({ origin: { kind: "scenario", scenario: { name: "run-out-and-back" } } }, frame);

  const openEvents = async (events: readonly WorldEvent[]): Promise<Moment> =>
    open({ files: [await fileOf(events)] }, 0);

  return {
    studio,
    arrived,
    openScenario,
    openEvents,
    passTime: (milliseconds: number) => intervals$.next(milliseconds),
  };
}
