import type { Entity, Guid, Slot } from "@dreamscope/core";
import { type ComponentType, memo } from "react";

export type GroupOfFacts = ComponentType<{ entity: Entity }>;

/** A moving entity is new at each frame. This renders a group again only for a change in the slots that it reads. */
export const renderOnSlots = (Group: GroupOfFacts, ...slots: Slot[]): GroupOfFacts =>
  memo(
    Group,
    ({ entity: a }, { entity: b }) => a.guid === b.guid && slots.every((slot) => a[slot] === b[slot]),
  );

/** What the inspector shows while an item is selected. */
export interface ItemInspector {
  readonly Heading: ComponentType<{ guid: Guid }>;
  readonly Details: ComponentType<{ guid: Guid }>;
}
