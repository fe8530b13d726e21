import { type CellId, type GeometryEvent, isValidCell, landblockOf, type WorldEvent } from "@dreamscope/core";
import { buildLandblock, indexDumps, type Landblock, type WorldGeometry } from "@dreamscope/geometry";

/** Checks cannot wait for a read, so the landblocks that a batch of events names are loaded before it. */
export class LoadedLandblocks {
  private loaded = new Map<number, Landblock>();

  constructor(
    dumped: readonly GeometryEvent[],
    private readonly geometry?: WorldGeometry,
  ) {
    if (this.hasGameData) return;
    const dumps = indexDumps(dumped);
    const ids = new Set([...dumps.scene.cells, ...dumps.scene.objects].map(({ cell }) => landblockOf(cell)));
    this.loaded = new Map([...ids].map((id) => [id, buildLandblock(id, dumps)]));
  }

  get hasGameData(): boolean {
    return this.geometry?.versions !== undefined;
  }

  /** There are neither dumps nor game data. */
  get isEmpty(): boolean {
    return !this.hasGameData && this.loaded.size === 0;
  }

  of(cell: CellId): Landblock | undefined {
    return isValidCell(cell) ? this.loaded.get(landblockOf(cell)) : undefined;
  }

  /** Replaces those that were loaded before. */
  async loadFor(events: readonly WorldEvent[]): Promise<void> {
    if (!this.geometry || !this.hasGameData) return;
    const loaded = new Map<number, Landblock>();
    for (const event of events) {
      const place = event.type === "resolve" ? event.to : "place" in event ? event.place : undefined;
      if (!place || event.provenance === "modelled" || !isValidCell(place.cell)) continue;
      const id = landblockOf(place.cell);
      if (!loaded.has(id)) loaded.set(id, await this.geometry.landblock(id));
    }
    this.loaded = loaded;
  }
}
