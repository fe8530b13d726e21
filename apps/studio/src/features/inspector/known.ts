// Where an entity has no queue or leash event, these tell "never used" from "unknown".

import type { Entity } from "@dreamscope/core";

export const hasLostBody = ({ presence, body }: Entity): boolean => presence?.noBody !== undefined && !body;

/** The model and the simulator report each change of a queue. A client's log may leave them out. */
export const isQueueKnown = (entity: Entity): boolean =>
  entity.route?.provenance !== "recorded" && !hasLostBody(entity);

/** Arming a leash is one of a route's steps, so a source that lists those would have said. */
export const isLeashKnown = (entity: Entity): boolean =>
  entity.route?.steps !== undefined && !hasLostBody(entity);
