import type { EventOf, EventType, ImportOptions, Manifest, WorldEvent } from "@dreamscope/core";
import { importInputs } from "../import-inputs";
import { bytesInput } from "../reading/bytes";

export interface Imported {
  readonly events: WorldEvent[];
  readonly manifest: Manifest;
  of<Type extends EventType>(type: Type): EventOf<Type>[];
}

export async function importText(
  content: string | Uint8Array,
  options: ImportOptions = {},
): Promise<Imported> {
  const events: WorldEvent[] = [];
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const manifest = await importInputs([bytesInput("input", bytes)], {
    options,
    emit: (event) => events.push(event),
  });
  return {
    events,
    manifest,
    of: <Type extends EventType>(type: Type) =>
      events.filter((event): event is EventOf<Type> => event.type === type),
  };
}
