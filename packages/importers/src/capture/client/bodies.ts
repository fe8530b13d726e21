// The movers of the entities that are in the world. Only those that are awake are ticked, and frames with
// none are not visited at all, so a pause in the capture costs nothing.
import {
  type CellId,
  type Draft,
  FRAMES_PER_SECOND,
  type Frame,
  type Guid,
  NO_CELL,
  toFrame,
} from "@dreamscope/core";
import { isResting, type Mover, type Settings, type Surroundings, tickMover } from "@dreamscope/motion";
import type { Stage } from "./stage";

/** Long enough to walk off a full queue. It ends the wait of a body that is out of range, too. */
const LONGEST_WAKE_FRAMES = 60 * FRAMES_PER_SECOND;

export interface Bodies {
  /** Its mover, which will now be ticked until it rests. */
  wake(guid: Guid): Mover | undefined;
  add(mover: Mover): Mover;
  remove(guid: Guid): void;
  around(): Surroundings;
  /** Publishes what the model gave, and the mover's new cell if it has left `cellBefore`. */
  publish(mover: Mover, cellBefore: CellId, drafts: readonly Draft[]): void;
  /** Ticks each frame after the present one, up to and including `frame`. */
  tickUntil(frame: Frame): void;
}

export function createBodies(stage: Stage, settings: Settings): Bodies {
  const movers = new Map<Guid, Mover>();
  const wokenAt = new Map<Mover, Stage["now"]>();
  const locate = (guid: Guid): Mover | undefined => movers.get(guid);

  function around(now = stage.now.time): Surroundings {
    const player = stage.player && movers.get(stage.player);
    return { settings, now, player: player ? player.place : undefined, locate };
  }

  function publish(mover: Mover, cellBefore: CellId, drafts: readonly Draft[]): void {
    for (const draft of drafts) stage.modelled(draft);
    if (mover.cell !== cellBefore && mover.cell !== NO_CELL) {
      stage.runtime.session().rebucket(mover.guid, mover.cell);
    }
  }

  function tick(frame: Frame): void {
    const time = frame / FRAMES_PER_SECOND;
    const surroundings = around(time);
    for (const [mover, woken] of wokenAt) {
      stage.now = { frame, time, record: woken.record };
      publish(mover, mover.cell, tickMover(mover, 1 / FRAMES_PER_SECOND, surroundings));
      if (isResting(mover, surroundings) || frame - woken.frame > LONGEST_WAKE_FRAMES) wokenAt.delete(mover);
    }
  }

  function remove(guid: Guid): void {
    const mover = movers.get(guid);
    if (mover) wokenAt.delete(mover);
    movers.delete(guid);
  }

  return {
    wake(guid) {
      const mover = movers.get(guid);
      if (mover) wokenAt.set(mover, stage.now);
      return mover;
    },
    add(mover) {
      remove(mover.guid);
      movers.set(mover.guid, mover);
      wokenAt.set(mover, stage.now);
      return mover;
    },
    remove,
    around,
    publish,
    tickUntil(frame) {
      for (let next = stage.now.frame + 1; next <= frame && wokenAt.size > 0; next++) tick(toFrame(next));
    },
  };
}
