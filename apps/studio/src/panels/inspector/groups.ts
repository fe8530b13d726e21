import type { Entity, Slot } from "@dreamscope/core";
import { type ComponentType, memo } from "react";
import { CollisionGroup } from "../collisions/CollisionGroup";
import { LoggedGroups } from "../collisions/LoggedGroups";
import { FindingsHere, OtherFindings } from "../findings/FindingCards";
import { ArmGroup } from "./ArmGroup";
import { LeashGroup } from "./LeashGroup";
import { MotionGroup } from "./MotionGroup";
import { ObjectGroup, PresenceGroup } from "./ObjectGroups";
import { BodyGroup, CommandGroup, ServerGroup } from "./PositionGroups";
import { QueueGroup } from "./QueueGroup";

export type GroupOfFacts = ComponentType<{ entity: Entity }>;

/** A moving entity is new at each frame. This renders a group again only for a change in the slots that it reads. */
const reading = (Group: GroupOfFacts, ...slots: Slot[]): GroupOfFacts =>
  memo(
    Group,
    ({ entity: a }, { entity: b }) => a.guid === b.guid && slots.every((slot) => a[slot] === b[slot]),
  );

/** From the top of the inspector down. Each renders nothing for an entity that it has nothing on. */
export const GROUPS: Record<string, GroupOfFacts> = {
  "Findings here": reading(FindingsHere),
  Arm: reading(ArmGroup, "route", "accepted", "refused"),
  Leash: LeashGroup,
  Queue: QueueGroup,
  Collision: CollisionGroup,
  Body: BodyGroup,
  Logged: reading(LoggedGroups),
  Server: ServerGroup,
  Command: reading(CommandGroup, "command"),
  Motion: reading(MotionGroup, "motion"),
  Presence: reading(PresenceGroup, "presence"),
  Entity: reading(ObjectGroup, "delta", "identity", "physics"),
  Findings: reading(OtherFindings),
};
