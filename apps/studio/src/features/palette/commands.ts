import type { Command } from "../../model/contributions";
import type { Studio } from "../../model/studio";

export const paletteCommands = (studio: Studio): readonly Command[] => [
  {
    label: "Search or run a command",
    key: "Mod+k",
    anywhere: true,
    run: () => studio.shell.openDialog("palette"),
  },
  { label: "All keys", key: "?", anywhere: true, run: () => studio.shell.openDialog("keys") },
];
