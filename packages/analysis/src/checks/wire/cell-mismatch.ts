import {
  CELL_SIZE,
  type EventOf,
  formatId,
  isFiniteVec,
  isIndoors,
  isValidCell,
  LANDBLOCK_SIZE,
  type Place,
  wrapOutdoors,
} from "@dreamscope/core";
import { metres } from "@dreamscope/geometry";
import type { Check } from "../check";

/** A point on a cell's edge may round to either side of it. */
const TOLERANCE = 0.01;
const CELLS_PER_SIDE = LANDBLOCK_SIZE / CELL_SIZE;

function distanceOutsideCell({ cell, x, y }: Place): number {
  const index = (cell & 0xffff) - 1;
  const beyond = (value: number, from: number): number => Math.max(0, from - value, value - from - CELL_SIZE);
  const west = Math.floor(index / CELLS_PER_SIDE) * CELL_SIZE;
  return Math.hypot(beyond(x, west), beyond(y, (index % CELLS_PER_SIDE) * CELL_SIZE));
}

export const cellMismatch: Check = {
  id: "wire/cell-mismatch",
  contract: "An outdoor position lies inside the cell that it names.",
  needs: "outdoor positions",
  layer: "cells",
  watch({ judged, report }) {
    function judge({ frame, guid, place, type }: EventOf<"position" | "command">): void {
      if (isIndoors(place.cell) || !isValidCell(place.cell) || !isFiniteVec(place)) return;
      judged();
      const outside = distanceOutsideCell(place);
      if (outside <= TOLERANCE) return;
      const actual = wrapOutdoors(place);
      const message =
        `Expected the ${type === "position" ? "server" : "client"}'s position ` +
        `(${place.x.toFixed(2)}, ${place.y.toFixed(2)}) to lie in its cell ${formatId(place.cell)}, but it is ` +
        `${metres(outside)} outside, ${actual ? `in ${formatId(actual.cell)}` : "off the edge of the world"}.`;
      report({ frame, guid, message });
    }
    return { position: judge, command: judge };
  },
};
