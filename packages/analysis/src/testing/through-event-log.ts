import type { WorldEvent } from "@dreamscope/core";
import type { Simulation } from "@dreamscope/fixtures";
import { eventLogLines } from "@dreamscope/importers";
import { importText } from "@dreamscope/importers/testing/import-files";

/** The events as they come back from their event log. */
export async function throughEventLog({ manifest, events }: Simulation): Promise<WorldEvent[]> {
  let text = "";
  for await (const line of eventLogLines(manifest, [[...events]])) text += `${line}\n`;
  return (await importText(text)).events;
}
