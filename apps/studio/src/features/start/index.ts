import { lazy } from "react";
import type { Part } from "../../bindings/contributions";
import type { Feature } from "../../model/feature";

/** The page that shows while nothing is open. */
export const startFeature: Feature = (studio) => ({
  commands: [
    {
      heading: "Studio",
      order: 80,
      commands: [
        { label: "Start page and scenarios", anywhere: true, run: () => studio.shell.showPage("start") },
      ],
    },
  ],
  pages: [{ id: "start", Component: lazy(() => import("./StartPage")) }],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    /** Buttons beside those that choose files. */
    startActions: Part;
    /** Sections above the recent recordings. */
    startSections: Part;
  }
}
