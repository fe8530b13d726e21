import type { Entity } from "@dreamscope/core";
import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";
import { ArmGroup } from "./ArmGroup";
import { type ItemInspector, renderOnSlots } from "./groups";
import { LeashGroup } from "./LeashGroup";
import { MotionGroup } from "./MotionGroup";
import { ObjectGroup, PresenceGroup } from "./ObjectGroups";
import { BodyGroup, CommandGroup, ServerGroup } from "./PositionGroups";
import { QueueGroup } from "./QueueGroup";

export { Fact, MeasureFact } from "./Fact";
export { Group } from "./Group";
export { renderOnSlots } from "./groups";
export { Inspector } from "./Inspector";
export { Row, SubjectContext } from "./Row";
export { cellText, flagsText, NO_BODY_REASONS, refusalText, vecText, yesNo } from "./wording";

/** The values of the selection at the playhead. */
export const inspectorFeature: Feature = () => ({
  inspectorGroups: [
    { id: "Arm", order: 20, Component: renderOnSlots(ArmGroup, "route", "accepted", "refused", "identity") },
    { id: "Leash", order: 30, Component: LeashGroup },
    { id: "Queue", order: 40, Component: QueueGroup },
    { id: "Body", order: 60, Component: BodyGroup },
    { id: "Server", order: 80, Component: ServerGroup },
    { id: "Command", order: 90, Component: renderOnSlots(CommandGroup, "command") },
    { id: "Motion", order: 100, Component: renderOnSlots(MotionGroup, "motion") },
    { id: "Presence", order: 110, Component: PresenceGroup },
    { id: "Entity", order: 120, Component: renderOnSlots(ObjectGroup, "delta", "identity", "physics") },
  ],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** From the top down. Each renders nothing for an entity that it has nothing on. */
    inspectorGroups: Part<{ entity: Entity }>;
    /** The first is used. */
    itemInspectors: ItemInspector;
  }
}
