import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { geometryCommands } from "./commands";
import { cellsLayer } from "./layer/cells";
import { UnplacedBadge } from "./UnplacedBadge";

export { ClassTag, classToken } from "./ClassTag";
export { cornersOf, placesIn } from "./framing";
export { dumpsOf, geometryOf, selectSurface, surfacesOf, useGeometry } from "./geometry";
export { contactPlaneOf, moverOf, useMover } from "./mover";
export { Placing, place } from "./placing";

/** Cells and objects, and their polygons. */
export const cellsFeature: Feature = (studio) => ({
  panels: [
    {
      id: "cells",
      title: "Cells",
      area: "left",
      order: 30,
      Content: lazy(() => import("./Cells")),
      Badge: UnplacedBadge,
    },
  ],
  layers: [{ ...cellsLayer(studio), order: 90 }],
  commands: [{ heading: "Geometry", commands: geometryCommands(studio), order: 40 }],
  dialogs: [{ id: "place", Component: lazy(() => import("./PlaceDialog")) }],
});
