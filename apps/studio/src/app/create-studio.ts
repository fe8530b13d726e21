import { type Environment, Studio } from "../model/studio";
import { sceneCommands } from "../scene/commands";
import { studioCommands } from "./commands";
import { FEATURES } from "./features";
import { KeyListener } from "./keys";

export function createStudio(environment: Environment): Studio {
  const studio = new Studio(environment);
  for (const feature of FEATURES) studio.contributions.add(feature(studio));
  // Last, since these have a command for each layer and each panel.
  studio.contributions.add({
    commands: [
      { heading: "Scene", commands: sceneCommands(studio), order: 20 },
      { heading: "Studio", commands: studioCommands(studio), order: 81 },
    ],
  });
  return studio;
}

/** Connects the studio to the page, and opens whatever the address names. */
export async function startStudio(studio: Studio): Promise<void> {
  studio.own(
    studio.shell.theme$.subscribe((theme) => {
      document.documentElement.dataset.theme = theme;
    }),
  );
  studio.state(KeyListener).listenForKeys();
  for (const step of studio.contributions.all("startup")) await step.run();
}
