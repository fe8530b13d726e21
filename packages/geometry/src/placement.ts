import {
  type CellId,
  type Draft,
  formatId,
  InputError,
  NO_CELL,
  type ObjectPlacement,
} from "@dreamscope/core";
import type { Geometry } from "./scene";
import { poseMatrix } from "./transform";

const listOf = (ids: number[]): string => ids.map((id) => formatId(id)).join(", ") || "none";

/**
 * Numbers are local to the landblock of the first cell dump or, with none, of `nearCell`.
 * Throws an `InputError` when the object or the cell is not among the geometry.
 */
export function placeObject(
  placement: ObjectPlacement,
  geometry: readonly Geometry[],
  nearCell: CellId = NO_CELL,
): Draft<"placement"> {
  const { object } = placement;
  const cells = geometry.filter((event) => event.type === "cell");
  const objects = geometry.flatMap((event) => (event.type === "object" ? [event.object] : []));
  const refuse = (reason: string) => new InputError(`cannot place object ${formatId(object)}: ${reason}`);
  if (!objects.includes(object)) throw refuse(`no input holds its dump (objects: ${listOf(objects)})`);
  if (!("asCell" in placement)) {
    return {
      type: "placement",
      object,
      cell: cells[0]?.cell ?? nearCell,
      transform: poseMatrix(placement, placement.yaw),
    };
  }
  const model = cells.findLast(({ cell }) => cell === placement.asCell);
  if (model) return { type: "placement", object, cell: model.cell, transform: model.transform };
  throw refuse(
    `no input holds cell ${formatId(placement.asCell)} (cells: ${listOf(cells.map(({ cell }) => cell))})`,
  );
}
