import {
  type Draft,
  FRAMES_PER_SECOND,
  type Frame,
  type Guid,
  type Provenance,
  toFrame,
  type WorldEvent,
} from "@dreamscope/core";
import { createRuntime, type Runtime } from "@dreamscope/runtime";
import type { ImportContext } from "../../importer";

interface Moment {
  readonly frame: Frame;
  readonly time: number;
  /** The packet being read or, in a tick, the last one about the entity that moves. */
  readonly record: number;
}

/** Where the parts of the client model meet: one runtime, one present moment and one way out. */
export interface Stage {
  readonly runtime: Runtime;
  now: Moment;
  player: Guid | undefined;
  /** What the wire said. */
  recorded(draft: Draft): void;
  /** What we take a client to have made of it. */
  modelled(draft: Draft): void;
}

export const frameAt = (seconds: number): Frame => toFrame(Math.floor(seconds * FRAMES_PER_SECOND));

export function createStage({ emit, source }: ImportContext): Stage {
  const publish = (provenance: Provenance) => (draft: Draft) => {
    const { frame, time, record } = stage.now;
    emit(Object.assign({ frame, provenance, time, source, record }, draft) as WorldEvent);
  };
  const stage: Stage = {
    runtime: createRuntime({
      provenance: "modelled",
      now: () => ({ frame: stage.now.frame, time: stage.now.time, source, record: stage.now.record }),
      // The runtime announces a request, but the player was seen to make it.
      emit: (event) =>
        emit(
          event.type === "move" && event.stage === "requested" ? { ...event, provenance: "recorded" } : event,
        ),
    }),
    now: { frame: toFrame(0), time: 0, record: 1 },
    player: undefined,
    recorded: publish("recorded"),
    modelled: publish("modelled"),
  };
  return stage;
}
