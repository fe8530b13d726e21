import { lazy } from "react";
import { UnplacedBadge } from "./cells/UnplacedBadge";
import { Entities } from "./entities/Entities";
import { FindingsBadge } from "./findings/FindingsBadge";
import { NoteCount, Notes } from "./notes/Notes";
import type { Panel } from "./panel";
import { Timeline } from "./timeline/Timeline";

export const PANELS: readonly Panel[] = [
  { id: "entities", title: "Entities", area: "left", Content: Entities },
  { id: "inventory", title: "Inventory", area: "left", Content: lazy(() => import("./inventory/Inventory")) },
  {
    id: "cells",
    title: "Cells",
    area: "left",
    Content: lazy(() => import("./cells/Cells")),
    Badge: UnplacedBadge,
  },
  { id: "timeline", title: "Timeline", area: "bottom", Content: Timeline },
  { id: "deltas", title: "Deltas", area: "bottom", Content: lazy(() => import("./deltas/Deltas")) },
  {
    id: "findings",
    title: "Findings",
    area: "bottom",
    Content: lazy(() => import("./findings/Findings")),
    Badge: FindingsBadge,
  },
  { id: "plots", title: "Plots", area: "bottom", Content: lazy(() => import("./plots/Plots")) },
  { id: "source", title: "Source", area: "bottom", Content: lazy(() => import("./source/Source")) },
  {
    id: "probe",
    title: "Probe",
    area: "bottom",
    Content: lazy(() => import("./probe/ProbePanel")),
    appliesTo: ({ geometry, directory }) => geometry.length > 0 || Boolean(directory.types.query),
  },
  {
    id: "collisions",
    title: "Collisions",
    area: "bottom",
    Content: lazy(() => import("./collisions/Collisions")),
    appliesTo: ({ directory: { types } }) => Boolean(types.log || types.resolve || types.contact),
  },
  { id: "notes", title: "Notes", area: "bottom", Content: Notes, Badge: NoteCount },
  { id: "compare", title: "Compare", area: "bottom", Content: lazy(() => import("./compare/Compare")) },
];
