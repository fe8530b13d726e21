import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { BreakpointButton, BreakpointDialog } from "./BreakpointControls";
import { BREAKPOINT, Breakpoint } from "./breakpoint";
import { PaletteEvents } from "./PaletteEvents";

/** The tables of deltas and of all events, and the breakpoint on deltas. */
export const eventsFeature: Feature = (studio) => {
  const breakpoint = studio.state(Breakpoint);
  const commands = [
    {
      label: "Breakpoint: pause when a delta matches…",
      key: "b",
      run: () => studio.shell.openDialog(BREAKPOINT),
    },
    { label: "Go to the breakpoint's next match", key: "Shift+b", run: () => breakpoint.goToNextMatch() },
    { label: "Remove the breakpoint", run: () => breakpoint.set("") },
  ];
  return {
    panels: [
      { id: "deltas", title: "Deltas", area: "bottom", order: 20, Content: lazy(() => import("./Deltas")) },
      { id: "source", title: "Source", area: "bottom", order: 50, Content: lazy(() => import("./Source")) },
    ],
    paletteSources: [{ id: "Events", Component: PaletteEvents, order: 40 }],
    transportControls: [{ id: BREAKPOINT, Component: BreakpointButton }],
    dialogs: [{ id: BREAKPOINT, Component: BreakpointDialog }],
    commands: [{ heading: "Playback", commands, order: 11 }],
  };
};
