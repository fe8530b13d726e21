import type { Feature } from "../../model/feature";
import { ImportSettings, OffsetButton } from "./ImportSettings";
import { KeysAndClocksDialog } from "./KeysAndClocksDialog";

export { CLIENT_NAMES } from "./clients";
export { KeysAndClocks } from "./KeysAndClocksDialog";
export { PlayerChoice } from "./PlayerChoice";
export { followedPlayerOf, playersOf } from "./players";

/** How the files are read: whose rules, which player, what debugger keys mean, and the offsets of further clocks. */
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
    {
      heading: "Studio",
      order: 81,
      commands: [
        {
          label: "Choose the client's rules, or the player to follow…",
          run: () => studio.shell.openDialog("report"),
        },
      ],
    },
  ],
  dialogs: [{ id: "log-options", Component: KeysAndClocksDialog }],
  reportSections: [{ id: "import settings", Component: ImportSettings }],
  leftOutActions: [{ id: "offset", Component: OffsetButton, order: 20 }],
});
