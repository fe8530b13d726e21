// The movers of the entities that are in the world. Only those that are awake are ticked, and frames with
// none are not visited at all, so a pause in the capture costs nothing.
import {
  type CellId,
  type Draft,
  FRAMES_PER_SECOND,
  type Frame,
  type Guid,
  NO_CELL,
  type Place,
  toFrame,
} from "@dreamscope/core";
import {
  isResting,
  type Mover,
  presenceDraft,
  type Settings,
  type Surroundings,
  tickMover,
} from "@dreamscope/motion";
import type { Moment, Output } from "./output";

/** Long enough to walk off a full queue. It ends the wait of a body that is out of range, too. */
const LONGEST_WAKE_FRAMES = 60 * FRAMES_PER_SECOND;

interface Body {
  mover: Mover;
  woken: Moment;
  /** Where its newest `presence` put the collision shadow. */
  shadow: Place | undefined;
  /** Its place is unknown until a packet puts it somewhere. */
  isFalling: boolean;
}

export interface Bodies {
  /** Its mover, which will now be ticked until it rests. */
  wake(guid: Guid): Mover | undefined;
  /** Takes the place of any mover of the same entity. */
  add(mover: Mover): Mover;
  /** Adds a mover that was spawned, and publishes its events. */
  enter(spawned: { mover: Mover; drafts: Draft[] }): void;
  remove(guid: Guid): void;
  /** Removes it, and says that the entity has no body. */
  drop(guid: Guid): void;
  wasDropped(guid: Guid): boolean;
  /** Says that its place is unknown, until an event gives it one. */
  letFall(mover: Mover): void;
  isFalling(mover: Mover): boolean;
  around(): Surroundings;
  /** Publishes what the model gave, and the mover's new cell if it has left `cellBefore`. */
  publish(mover: Mover, cellBefore: CellId, drafts: readonly Draft[]): void;
  /** Ticks each frame after the present one, up to and including `frame`. */
  tickUntil(frame: Frame): void;
}

/** What is drawn and what collides, with no place: the shadow goes where the body does. */
function unplacedPresence(mover: Mover, noBody?: Draft<"presence">["noBody"]): Draft<"presence"> {
  const { guid, drawn, solid } = presenceDraft(mover);
  return { type: "presence", guid, drawn, solid, noBody };
}

export function createBodies(out: Output, settings: Settings): Bodies {
  /** By signed GUID, which a map finds several times faster. */
  const bodies = new Map<number, Body>();
  const awake = new Set<Body>();
  const dropped = new Set<Guid>();
  const locate = (guid: Guid): Mover | undefined => bodies.get(guid | 0)?.mover;

  function around(now = out.now.time): Surroundings {
    const player = out.player && locate(out.player);
    return { settings, now, player: player ? player.place : undefined, locate };
  }

  function publishOf(body: Body, cellBefore: CellId, drafts: readonly Draft[]): void {
    const { mover } = body;
    for (const draft of drafts) {
      if (draft.type === "body" && body.isFalling) {
        body.isFalling = false;
        awake.add(body);
        out.modelled(unplacedPresence(mover));
      }
      if (draft.type !== "presence") out.modelled(draft);
      else if (body.isFalling) out.modelled(unplacedPresence(mover, "falling"));
      else {
        body.shadow = draft.shadow;
        out.modelled(draft);
      }
    }
    if (body.shadow && body.shadow !== mover.place) {
      body.shadow = undefined;
      out.modelled(unplacedPresence(mover));
    }
    if (mover.cell !== cellBefore && mover.cell !== NO_CELL)
      out.runtime.session().rebucket(mover.guid, mover.cell);
  }

  function publish(mover: Mover, cellBefore: CellId, drafts: readonly Draft[]): void {
    const body = bodies.get(mover.guid | 0);
    if (body) publishOf(body, cellBefore, drafts);
  }

  function tick(frame: Frame): void {
    const time = frame / FRAMES_PER_SECOND;
    const surroundings = around(time);
    for (const body of awake) {
      const { mover, woken } = body;
      out.now = { frame, time, file: woken.file, record: woken.record };
      publishOf(body, mover.cell, tickMover(mover, 1 / FRAMES_PER_SECOND, surroundings));
      if (isResting(mover, surroundings) || frame - woken.frame > LONGEST_WAKE_FRAMES) awake.delete(body);
    }
  }

  function remove(guid: Guid): void {
    const body = bodies.get(guid | 0);
    if (body) awake.delete(body);
    bodies.delete(guid | 0);
    dropped.delete(guid);
  }

  function add(mover: Mover): Mover {
    const { shadow, isFalling = false } = bodies.get(mover.guid | 0) ?? {};
    const hadNoBody = dropped.has(mover.guid);
    const body = { mover, woken: out.now, shadow, isFalling };
    remove(mover.guid);
    bodies.set(mover.guid | 0, body);
    if (!isFalling) awake.add(body);
    if (hadNoBody) out.modelled(unplacedPresence(mover));
    return mover;
  }

  return {
    wake(guid) {
      const body = bodies.get(guid | 0);
      if (!body) return undefined;
      body.woken = out.now;
      if (!body.isFalling) awake.add(body);
      return body.mover;
    },
    add,
    enter({ mover, drafts }) {
      const presence = presenceDraft(mover);
      publish(add(mover), mover.cell, presence.drawn ? drafts : [...drafts, presence]);
    },
    remove,
    drop(guid) {
      const mover = locate(guid);
      if (dropped.has(guid)) return;
      out.modelled(
        mover ? unplacedPresence(mover, "dropped") : { type: "presence", guid, noBody: "dropped" },
      );
      remove(guid);
      dropped.add(guid);
    },
    wasDropped: (guid) => dropped.has(guid),
    letFall(mover) {
      const body = bodies.get(mover.guid | 0);
      if (!body || body.isFalling) return;
      Object.assign(body, { isFalling: true, shadow: undefined });
      awake.delete(body);
      out.modelled(unplacedPresence(mover, "falling"));
    },
    isFalling: (mover) => bodies.get(mover.guid | 0)?.isFalling ?? false,
    around,
    publish,
    tickUntil(frame) {
      for (let next = out.now.frame + 1; next <= frame && awake.size > 0; next++) tick(toFrame(next));
    },
  };
}
