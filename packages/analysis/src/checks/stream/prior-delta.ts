import type { EventOf, Guid, World } from "@dreamscope/core";

/** The client's own newest delta about a GUID that it has not deleted. */
export function priorDelta(world: World, guid: Guid): EventOf<"entity"> | undefined {
  const delta = world.entities.get(guid)?.delta;
  return delta?.provenance === "modelled" ? undefined : delta;
}

export const isSameIncarnation = (a: EventOf<"entity">, b: EventOf<"entity">): boolean =>
  a.incarnation === b.incarnation && a.generation === b.generation;

export const isInWorld = ({ edge, cell }: EventOf<"entity">): boolean => edge !== "Withdrawn" && cell !== 0;
