import { lazy } from "react";
import { Deltas } from "./deltas/Deltas";
import { Entities } from "./entities/Entities";
import { Inventory } from "./inventory/Inventory";
import type { Panel } from "./panel";
import { Source } from "./source/Source";
import { Timeline } from "./timeline/Timeline";

export const PANELS: readonly Panel[] = [
  { id: "entities", title: "Entities", area: "left", Content: Entities },
  { id: "inventory", title: "Inventory", area: "left", Content: Inventory },
  { id: "timeline", title: "Timeline", area: "bottom", Content: Timeline },
  { id: "deltas", title: "Deltas", area: "bottom", Content: Deltas },
  { id: "plots", title: "Plots", area: "bottom", Content: lazy(() => import("./plots/Plots")) },
  { id: "source", title: "Source", area: "bottom", Content: Source },
];
