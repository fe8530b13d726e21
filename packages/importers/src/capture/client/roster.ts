import { enforceLimit, type Guid, isNewerStamp } from "@dreamscope/core";
import type { Stamps } from "@dreamscope/motion";
import type { Stage } from "./stage";

/** Updates that were on their way when an object was deleted arrive within this. */
const STRAGGLER_SECONDS = 5;

export interface Known {
  stamps: Stamps;
}

/** The objects that the client knows, with the stamps that gate their messages. */
export interface Roster {
  get(guid: Guid): Known | undefined;
  /** As `get`, but an object that is new gets a placeholder, unless it has only just been deleted. */
  meet(guid: Guid, instance: number): Known | undefined;
  enrol(guid: Guid, known: Known): Known;
  retire(guid: Guid, instance: number): void;
}

export function createRoster(stage: Stage, file: string): Roster {
  const living = new Map<Guid, Known>();
  const deleted = new Map<Guid, { instance: number; time: number }>();

  function enrol(guid: Guid, known: Known): Known {
    living.set(guid, known);
    deleted.delete(guid);
    enforceLimit("entities", living.size, { file, place: `packet ${stage.now.record}` });
    return known;
  }

  function isStraggler(guid: Guid, instance: number): boolean {
    const end = deleted.get(guid);
    return !!end && stage.now.time - end.time <= STRAGGLER_SECONDS && !isNewerStamp(instance, end.instance);
  }

  return {
    get: (guid) => living.get(guid),
    meet(guid, instance) {
      if (!guid || living.has(guid) || isStraggler(guid, instance)) return living.get(guid);
      stage.runtime.session().create({ guid, incarnation: instance });
      stage.recorded({ type: "identity", guid, incarnation: instance, placeholder: "never-created" });
      return enrol(guid, { stamps: { instance } });
    },
    enrol,
    retire(guid, instance) {
      living.delete(guid);
      deleted.set(guid, { instance, time: stage.now.time });
    },
  };
}
