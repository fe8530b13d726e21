import type { Command } from "../model/contributions";
import type { Studio } from "../model/studio";

export const studioCommands = (studio: Studio): readonly Command[] => [
  { label: "Clear the selection", key: "Escape", run: () => studio.view.selectEntity(undefined) },
  {
    label: "Switch between the dark and light themes",
    anywhere: true,
    run: () => studio.shell.toggleTheme(),
  },
  ...studio.contributions
    .all("panels")
    .map(({ id, area, title }) => ({ label: `Show ${title}`, run: () => studio.view.showPanel(area, id) })),
];
