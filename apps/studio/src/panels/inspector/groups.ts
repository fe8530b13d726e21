import type { Entity } from "@dreamscope/core";
import type { ComponentType } from "react";
import { CollisionGroup } from "../collisions/CollisionGroup";
import { LoggedGroups } from "../collisions/LoggedGroups";
import { FindingsHere, OtherFindings } from "../findings/FindingCards";
import { ArmGroup } from "./ArmGroup";
import { Glance } from "./Glance";
import { LeashGroup } from "./LeashGroup";
import { MotionGroup } from "./MotionGroup";
import { ObjectGroup, PresenceGroup } from "./ObjectGroups";
import { BodyGroup, CommandGroup, ServerGroup } from "./PositionGroups";
import { QueueGroup } from "./QueueGroup";

/** From the top of the inspector down. Each renders nothing for an entity that it has nothing on. */
export const GROUPS: Record<string, ComponentType<{ entity: Entity }>> = {
  Glance,
  "Findings here": FindingsHere,
  Arm: ArmGroup,
  Leash: LeashGroup,
  Queue: QueueGroup,
  Collision: CollisionGroup,
  Body: BodyGroup,
  Logged: LoggedGroups,
  Server: ServerGroup,
  Command: CommandGroup,
  Motion: MotionGroup,
  Presence: PresenceGroup,
  Entity: ObjectGroup,
  Findings: OtherFindings,
};
