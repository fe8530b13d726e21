// The worker's entry, and its list of the features' services.

import { expose } from "comlink";
import * as findings from "../features/findings/service";
import * as links from "../features/links/service";
import * as network from "../features/network/service";
import * as plots from "../features/plots/service";
import * as story from "../features/story/service";
import * as timeline from "../features/timeline/service";
import * as world from "../features/world/service";
import * as history from "../scene/history/service";
import { createHost } from "../worker/host";

expose(
  createHost({
    atHand: [history, findings, links, network, plots, story, timeline, world],
    onDemand: [
      () => import("../features/cells/service"),
      () => import("../features/collisions/service"),
      () => import("../features/compare/service"),
      () => import("../features/events/service"),
      () => import("../features/import-options/service"),
      () => import("../features/inventory/service"),
      () => import("../features/library/service"),
      () => import("../features/map/service"),
      () => import("../features/query/service"),
      () => import("../features/sessions/service"),
    ],
  }),
);
