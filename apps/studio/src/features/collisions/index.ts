import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { renderOnSlots } from "../inspector";
import { CollisionGroup } from "./CollisionGroup";
import { LoggedGroups } from "./LoggedGroups";
import { contacts } from "./layer/contacts";

/** Resolves, contact planes and likely blockers. */
export const collisionsFeature: Feature = () => ({
  panels: [
    {
      id: "collisions",
      title: "Collisions",
      area: "bottom",
      order: 70,
      Content: lazy(() => import("./Collisions")),
      appliesTo: ({ directory: { types } }) => Boolean(types.log || types.resolve || types.contact),
    },
  ],
  layers: [{ ...contacts, order: 100 }],
  inspectorGroups: [
    { id: "Collision", order: 50, Component: CollisionGroup },
    { id: "Logged", order: 70, Component: renderOnSlots(LoggedGroups) },
  ],
});
