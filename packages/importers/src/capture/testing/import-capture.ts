import {
  type EventOf,
  type EventType,
  type ImportOptions,
  type Manifest,
  type SourceReport,
  type World,
  type WorldEvent,
  worldFrom,
} from "@dreamscope/core";
import { importInputs } from "../../import-inputs";
import type { Input } from "../../importer";
import { bytesInput } from "../../reading/bytes";
import { Session } from "./session";

export interface Imported {
  readonly manifest: Manifest;
  readonly source: SourceReport;
  readonly events: readonly WorldEvent[];
  of<Type extends EventType>(type: Type, guid?: number): EventOf<Type>[];
  /** At the end, by default. */
  worldAt(seconds?: number): World;
}

export async function importCapture(
  capture: Session | Uint8Array | Input,
  options: ImportOptions = {},
): Promise<Imported> {
  const bytes = capture instanceof Session ? capture.pcap() : capture;
  const input = bytes instanceof Uint8Array ? bytesInput("capture", bytes) : bytes;
  const events: WorldEvent[] = [];
  const manifest = await importInputs([input], { options, emit: (event) => events.push(event) });
  return {
    manifest,
    source: manifest.sources[0] as SourceReport,
    events,
    of: <Type extends EventType>(type: Type, guid?: number) =>
      events.filter(
        (event): event is EventOf<Type> =>
          event.type === type && (guid === undefined || ("guid" in event && event.guid === guid)),
      ),
    worldAt: (seconds = Number.POSITIVE_INFINITY) =>
      worldFrom(events.filter(({ time = 0 }) => time <= seconds)),
  };
}
