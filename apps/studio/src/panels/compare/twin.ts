import { createWorld, type Frame, type World } from "@dreamscope/core";
import { BehaviorSubject, distinctUntilChanged, map, skip } from "rxjs";
import { accompany } from "../../engine/moment";
import type { Session } from "../../engine/session";
import { ask } from "../../engine/worker";
import type { Cursor } from "../../worker/services/moment";
import { patchWorld } from "../../worker/world-patch";
import { type Lineup, outcome$ } from "./outcome";
import type { SecondRun } from "./second-run";

/** Run B at the moment on screen. */
export interface Twin {
  readonly lineup: Lineup;
  readonly frame: Frame;
  readonly world: World;
}

/** Null where B has not begun, has ended or is damaged. */
export const twin$ = new BehaviorSubject<Twin | null>(null);

const mirrors = new WeakMap<SecondRun, World>();

async function twinAt(lineup: Lineup, session: Session, { frame }: Cursor): Promise<Twin | null> {
  const { run, alignment } = lineup;
  const arrived = await ask(session, "momentOfB", { handle: run.handle, alignment }, frame).catch(() => null);
  if (!arrived) return null;
  const world = patchWorld(mirrors.get(run) ?? createWorld(), arrived.patch);
  mirrors.set(run, world);
  return { lineup, frame: arrived.frame, world };
}

function follow(lineup: Lineup | undefined): void {
  if (!lineup) twin$.next(null);
  accompany(
    lineup &&
      (async (session, cursor) => {
        const twin = await twinAt(lineup, session, cursor);
        return () => outcome$.value.lineup === lineup && twin$.next(twin);
      }),
  );
}

outcome$
  .pipe(
    map(({ lineup }) => lineup),
    distinctUntilChanged(),
    skip(1),
  )
  .subscribe(follow);
