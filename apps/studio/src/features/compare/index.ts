import { lazy } from "react";
import type { Feature } from "../../model/feature";
import type { Mark } from "../timeline";
import { CompareButton } from "./CompareButton";
import { compareCommands } from "./commands";
import { divergenceMarks } from "./go-to-divergence";
import { runBLayer } from "./layer";
import { LinkedComparison } from "./linked";
import { useLineOfB } from "./plot-overlay";
import { RunBFollower } from "./run-b-follower";

/** A second run beside the open one. */
export const compareFeature: Feature = (studio) => {
  const linked = studio.state(LinkedComparison);
  studio.state(RunBFollower);
  return {
    panels: [
      {
        id: "compare",
        title: "Compare",
        area: "bottom",
        order: 90,
        Content: lazy(() => import("./Compare")),
      },
    ],
    layers: [{ ...runBLayer(studio), order: 120 }],
    commands: [{ heading: "Compare", commands: compareCommands(studio), order: 70 }],
    timelineMarks: [
      {
        label: "Divergences",
        order: 20,
        marks$: studio.latestOf<readonly Mark[]>(divergenceMarks(studio), []),
      },
    ],
    dialogs: [
      { id: "compare", Component: lazy(() => import("./CompareDialog")) },
      { id: "keys-of-b", Component: lazy(() => import("./KeysOfBDialog")) },
      { id: "match", Component: lazy(() => import("./MatchDialog")) },
    ],
    headerActions: [{ id: "compare", Component: CompareButton, order: 20 }],
    plotOverlays: [{ lineIn: useLineOfB }],
    linkFields: [
      {
        read: () => ({ compare: linked.comparison$.value }),
        changes$: linked.comparison$,
        apply: ({ link }) => void linked.openLinked(link.compare),
      },
    ],
  };
};
