import { type Guid, guidOf } from "@dreamscope/core";
import { isApplied } from "../../worker/indexed-events";
import type { Position } from "../../worker/position";
import type { EventRow } from "./event-row";

/** The event that was stepped to. At a frame's end, it is the selected entity's last packet in that frame, if any. */
export function currentRow(
  rows: readonly EventRow[],
  position: Position,
  selected: Guid | undefined,
): number {
  const isPacket = ({ event }: EventRow): boolean =>
    event.frame === position.frame &&
    (event.type === "position" || event.type === "resolve") &&
    guidOf(event) === selected;
  const packet = position.event === undefined ? rows.findLastIndex(isPacket) : -1;
  return packet >= 0 ? packet : rows.findLastIndex((row) => isApplied(row, position));
}
