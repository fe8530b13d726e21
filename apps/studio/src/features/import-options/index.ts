import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { LogOptionsButton } from "./LogOptionsButton";

/** The meanings of debugger keys, and the offsets of further clocks. */
export const importOptionsFeature: Feature = (studio) => ({
  commands: [
    {
      heading: "Geometry",
      order: 41,
      commands: [
        {
          label: "Map debugger keys, or offset a second clock…",
          run: () => studio.shell.openDialog("log-options"),
        },
      ],
    },
  ],
  dialogs: [{ id: "log-options", Component: lazy(() => import("./LogOptionsDialog")) }],
  reportSections: [{ id: "log options", Component: LogOptionsButton }],
});
