import { type CellId, flagNames, formatId, isIndoors, NO_CELL, type Vec3 } from "@dreamscope/core";
import { formatVec } from "../../ui/format";

export const yesNo = (value: boolean | undefined): string | undefined =>
  value === undefined ? undefined : value ? "yes" : "no";

export const vecText = (value: Vec3 | undefined, digits?: number): string | undefined =>
  value && formatVec(value, digits);

export const cellText = (cell: CellId | undefined): string | undefined =>
  cell === undefined || cell === NO_CELL
    ? undefined
    : `${formatId(cell)} ${isIndoors(cell) ? "indoor" : "outdoor"}`;

export const flagsText = (
  bits: number | undefined,
  names: Readonly<Record<string, number>>,
): string | undefined => (bits === undefined ? undefined : flagNames(bits, names).join(", ") || "none");
