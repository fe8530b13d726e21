import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { mayHaveWorld } from "../world";
import { probe } from "./layer";

export { isProbing } from "./sphere";

/** The walkable query for any sphere. */
export const probeFeature: Feature = (studio) => ({
  panels: [
    {
      id: "probe",
      title: "Probe",
      area: "bottom",
      order: 60,
      Content: lazy(() => import("./ProbePanel")),
      appliesTo: ({ geometry, directory: { types, entities } }) =>
        geometry.length > 0 || Boolean(types.query) || (entities.length > 0 && mayHaveWorld(studio)),
    },
  ],
  layers: [{ ...probe(studio), order: 110 }],
  commands: [
    {
      heading: "Geometry",
      order: 40,
      commands: [{ label: "Remove the probe's sphere", run: () => studio.view.change({ probe: undefined }) }],
    },
  ],
});
