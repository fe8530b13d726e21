import type { Plane, Vec3 } from "@dreamscope/core";
import { formatNumber, formatVec } from "../../ui/format";

export const formatPlane = ({ normal, d }: Plane): string =>
  `${formatVec(normal, 3)} d ${formatNumber(d, 4)}`;

/** A debugger log may give only some parts of a vector. */
export const formatPartialVec = ({ x, y, z }: Vec3, digits: number): string =>
  `(${[x, y, z].map((part) => (Number.isNaN(part) ? "?" : formatNumber(part, digits))).join(", ")})`;

export const formatSigned = (value: number, digits: number): string =>
  formatNumber(value, digits).replace(/^(?=\d.*[1-9]|[1-9])/, "+");
