import type { Command } from "./contributions";
import type { Studio } from "./studio";

/** Every command, by the heading under which the palette and the help list it. */
export function commandsByHeading(studio: Studio): [string, Command[]][] {
  const groups = new Map<string, Command[]>();
  for (const { heading, commands } of studio.contributions.all("commands"))
    groups.set(heading, [...(groups.get(heading) ?? []), ...commands]);
  return [...groups];
}

export const isAvailable = (studio: Studio, { anywhere }: Command): boolean =>
  anywhere === true || (studio.recording$.value !== null && studio.shell.page$.value === null);

export async function runCommand(studio: Studio, command: Command): Promise<void> {
  try {
    await command.run();
  } catch (error) {
    studio.notices.reportError(error);
  }
}
