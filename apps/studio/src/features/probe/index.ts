import { lazy } from "react";
import type { Feature } from "../../model/feature";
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
      appliesTo: ({ geometry, directory }) => geometry.length > 0 || Boolean(directory.types.query),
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
