import {
  type CellId,
  type Emit,
  enforceLimit,
  formatId,
  type GeometryEvent,
  guidOf,
  isGeometry,
  type ObjectPlacement,
  toFrame,
} from "@dreamscope/core";
import { placeObject } from "@dreamscope/geometry";

/** What every event of an import passes through, whichever input it came from. */
export interface Output {
  readonly emit: Emit;
  /** Stands the objects where the user said, and returns that as assumptions. Emits nothing if it throws. */
  placeObjects(placements: readonly ObjectPlacement[]): string[];
  hasCells(): boolean;
  frames(): number;
  lastTime(): number | undefined;
}

function describe(placement: ObjectPlacement): string {
  const where =
    "asCell" in placement
      ? `as cell ${formatId(placement.asCell)} does`
      : `at (${placement.x}, ${placement.y}, ${placement.z}) with a yaw of ${placement.yaw}°`;
  return `Object ${formatId(placement.object)} stands ${where}. Its dump does not say so: the user placed it.`;
}

export function createOutput(next: Emit): Output {
  const geometry: GeometryEvent[] = [];
  /** Signed, as a set finds a small integer several times faster. */
  const guids = new Set<number>();
  let firstCell: CellId | undefined;
  let frame = 0;
  let lastTime: number | undefined;

  const emit: Emit = (event) => {
    const guid = guidOf(event);
    if (guid !== undefined && !guids.has(guid | 0)) enforceLimit("entities", guids.add(guid | 0).size);
    if (event.frame > frame) {
      enforceLimit("frames", event.frame + 1);
      frame = event.frame;
    }
    if (isGeometry(event)) geometry.push(event);
    else if (!firstCell && event.type === "resolve") firstCell = event.from.cell;
    else if (!firstCell && "place" in event) firstCell = event.place?.cell;
    lastTime = event.time ?? lastTime;
    next(event);
  };

  return {
    emit,
    placeObjects(placements) {
      const drafts = placements.map((placement) => placeObject(placement, geometry, firstCell));
      for (const draft of drafts) emit({ ...draft, frame: toFrame(frame), provenance: "modelled" });
      return placements.map(describe);
    },
    hasCells: () => geometry.some(({ type }) => type === "cell"),
    frames: () => frame + 1,
    lastTime: () => lastTime,
  };
}
