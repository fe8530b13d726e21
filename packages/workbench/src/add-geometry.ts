import {
  type GeometryEvent,
  InputError,
  isGeometry,
  type Manifest,
  toFrame,
  type WorldEvent,
} from "@dreamscope/core";
import { placeObject } from "@dreamscope/geometry";
import type { Input } from "@dreamscope/importers";
import type { ByteSink, Recording } from "@dreamscope/recording";
import { type ImportSettings, recordEvents } from "./record";

interface Additions extends Pick<Manifest, "sources" | "warnings"> {
  readonly geometry: GeometryEvent[];
}

async function importGeometry(
  base: Recording,
  inputs: readonly Input[],
  signal?: AbortSignal,
): Promise<Additions> {
  const geometry: GeometryEvent[] = [];
  if (inputs.length === 0) return { geometry, sources: [], warnings: [] };
  const emit = (event: WorldEvent): void => {
    if (!isGeometry(event)) {
      throw new InputError("only cell and object dumps can be added to a recording", {
        file: base.manifest.title,
      });
    }
    geometry.push({ ...event, source: base.manifest.sources.length + (event.source ?? 0) });
  };
  const { importInputs } = await import("@dreamscope/importers/import-inputs");
  const { sources, warnings } = await importInputs(inputs, { options: {}, emit, signal });
  return { geometry, sources, warnings };
}

/** Copies a recording with further dumps in it. The placements of an object replace its earlier ones. */
export async function recordWithGeometry(
  sink: ByteSink,
  base: Recording,
  inputs: readonly Input[],
  settings: ImportSettings,
): Promise<string> {
  const added = await importGeometry(base, inputs, settings.signal);
  const placements = settings.options?.placements ?? [];
  const isMoved = ({ object }: { object: number }): boolean =>
    placements.some((each) => each.object === object);
  const kept = [...(await base.geometry()), ...added.geometry].filter(
    (event) => event.type !== "placement" || !isMoved(event),
  );
  const placed = placements.map(
    (placement): GeometryEvent => ({
      ...placeObject(placement, kept),
      frame: toFrame(0),
      provenance: "modelled",
    }),
  );
  const { options, sources, warnings } = base.manifest;
  const allPlacements = [...(options.placements ?? []).filter((each) => !isMoved(each)), ...placements];
  const manifest: Manifest = {
    ...base.manifest,
    options: allPlacements.length > 0 ? { ...options, placements: allPlacements } : options,
    sources: [...sources, ...added.sources],
    // Asked for at the end, since damage comes to light as the events are copied.
    get warnings() {
      return [...warnings, ...base.warnings, ...added.warnings];
    },
  };
  async function* batches(): AsyncIterable<readonly WorldEvent[]> {
    yield [...kept, ...placed];
    yield* base.read();
  }
  return recordEvents(sink, manifest, batches(), settings);
}
