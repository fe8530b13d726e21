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
      appliesTo: ({ directory: { types }, manifest: { sources } }) =>
        Boolean(types.resolve || types.contact) ||
        // Neither an OpenAC log nor a capture's comments have lines about collisions.
        (Boolean(types.log) &&
          (sources.length === 0 ||
            sources.some(({ format }) => /^(probe|debugger|event)-log$/.test(format)))),
    },
  ],
  layers: [{ ...contacts, order: 100 }],
  inspectorGroups: [
    { id: "Collision", order: 50, Component: CollisionGroup },
    { id: "Logged", order: 70, Component: renderOnSlots(LoggedGroups) },
  ],
});
