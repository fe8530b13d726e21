import { applyEvent, copyWorld, createWorld, isDelta, type World, type WorldEvent } from "@dreamscope/core";
import { createChannel } from "./channel";
import { type Notice, type Streams, streamsOf } from "./streams";

export interface Replay extends Streams {
  /** Emits the deltas among the events as recorded, faults and all, then the world after them. */
  advance(events: readonly WorldEvent[], after?: World): void;
  /** Emits a snapshot on `state$`, and no deltas. */
  seek(world: World): void;
  dispose(): void;
}

export function createReplay(): Replay {
  const channel = createChannel<Notice>();
  let current: World | undefined;

  function show(world: World): void {
    current = world;
    channel.post({ type: "snapshot", world: () => world });
    channel.deliver();
  }

  function worldAfter(events: readonly WorldEvent[]): World {
    const world = current ? copyWorld(current) : createWorld();
    for (const event of events) applyEvent(world, event);
    return world;
  }

  return {
    ...streamsOf(channel.values$, () => current),
    advance(events, after = worldAfter(events)) {
      for (const event of events) if (isDelta(event)) channel.post(event);
      show(after);
    },
    seek: show,
    dispose: channel.close,
  };
}
