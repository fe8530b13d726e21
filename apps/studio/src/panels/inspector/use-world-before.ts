import { type Entity, type Guid, playerGuidOf, toFrame, type World } from "@dreamscope/core";
import { useMemo } from "react";
import type { Moment } from "../../engine/moment";
import { playing$ } from "../../engine/transport";
import { useAsk } from "../../engine/use-ask";
import { useValue } from "../../engine/use-value";

/** Null where there is none, and undefined until that is known. */
function useEntityAt(frame: number | undefined, guid: Guid): Entity | null | undefined {
  const { data, isPlaceholderData } = useAsk("entityAt", frame === undefined ? null : [toFrame(frame), guid]);
  return isPlaceholderData ? undefined : data;
}

/**
 * The end of the frame before, once that is known, and not during play. Unless the playhead has just come from
 * there, it holds only what the rows read: the entity, and the player that its distance is from.
 */
export function useWorldBefore({ world, worldBefore, frame }: Moment, guid: Guid): World | undefined {
  const compares = !useValue(playing$) && world.entities.has(guid) && frame > 0;
  const asked = compares && !worldBefore ? frame - 1 : undefined;
  const entity = useEntityAt(asked, guid);
  const player = useEntityAt(asked, playerGuidOf(world) ?? guid);
  const fetched = useMemo(() => {
    if (!entity || player === undefined) return undefined;
    return { ...world, entities: new Map([entity, player ?? entity].map((each) => [each.guid, each])) };
  }, [world, entity, player]);
  return compares ? (worldBefore ?? fetched) : undefined;
}
