import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { PaletteEvents } from "./PaletteEvents";

/** The tables of deltas and of all events. */
export const eventsFeature: Feature = () => ({
  panels: [
    { id: "deltas", title: "Deltas", area: "bottom", order: 20, Content: lazy(() => import("./Deltas")) },
    { id: "source", title: "Source", area: "bottom", order: 50, Content: lazy(() => import("./Source")) },
  ],
  paletteSources: [{ id: "Events", Component: PaletteEvents, order: 40 }],
});
