import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { renderOnSlots } from "../inspector";
import type { Mark } from "../timeline";
import { CheckRunner } from "./checking";
import { findingsCommands } from "./commands";
import { FindingsHere, OtherFindings } from "./FindingCards";
import { FindingsBadge } from "./FindingsBadge";
import { findingMarks } from "./finding-marks";
import { PaletteFindings } from "./PaletteFindings";

export { RegisterStore } from "./register";
export { CheckRunner };

/** The checks, and what they find. */
export const findingsFeature: Feature = (studio) => {
  studio.state(CheckRunner);
  return {
    panels: [
      {
        id: "findings",
        title: "Findings",
        area: "bottom",
        order: 30,
        Content: lazy(() => import("./Findings")),
        Badge: FindingsBadge,
      },
    ],
    commands: [{ heading: "Findings", commands: findingsCommands(studio), order: 60 }],
    timelineMarks: [
      { label: "Findings", order: 10, marks$: studio.latestOf<readonly Mark[]>(findingMarks(studio), []) },
    ],
    inspectorGroups: [
      { id: "Findings here", order: 10, Component: renderOnSlots(FindingsHere) },
      { id: "Findings", order: 130, Component: renderOnSlots(OtherFindings) },
    ],
    paletteSources: [{ id: "Findings", Component: PaletteFindings, order: 30 }],
  };
};
