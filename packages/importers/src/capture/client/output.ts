import type { Draft, Frame, Guid } from "@dreamscope/core";
import { createRuntime, type Runtime } from "@dreamscope/runtime";
import type { ImportContext } from "../../importer";
import { frameAt } from "../wire/arrival";
import { withEnvelope } from "./envelope";

export interface Moment {
  readonly frame: Frame;
  readonly time: number;
  /** The packet being read or, in a tick, the last one about the entity that moves. */
  readonly file: ImportContext;
  readonly record: number;
}

/** Where the parts of the client model meet: one runtime, one present moment and one way out for events. */
export interface Output {
  readonly runtime: Runtime;
  now: Moment;
  player: Guid | undefined;
  /** What the wire said. */
  recorded(draft: Draft): void;
  /** What we take a client to have made of it. */
  modelled(draft: Draft): void;
}

export function createOutput(first: ImportContext): Output {
  const out: Output = {
    runtime: createRuntime({
      provenance: "modelled",
      now() {
        const { frame, time, file, record } = out.now;
        return { frame, time, source: file.source, record };
      },
      // The runtime announces a request, but the player was seen to make it.
      emit: (event) =>
        out.now.file.emit(
          event.type === "move" && event.stage === "requested" ? { ...event, provenance: "recorded" } : event,
        ),
    }),
    now: { frame: frameAt(0), time: 0, file: first, record: 1 },
    player: undefined,
    recorded: (draft) => out.now.file.emit(withEnvelope(draft, "recorded", out.now)),
    modelled: (draft) => out.now.file.emit(withEnvelope(draft, "modelled", out.now)),
  };
  return out;
}
