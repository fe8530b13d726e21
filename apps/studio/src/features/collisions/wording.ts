import type { Plane } from "@dreamscope/core";
import { formatNumber, formatVec } from "../../ui/format";

export const formatPlane = ({ normal, d }: Plane): string =>
  `${formatVec(normal, 3)} d ${formatNumber(d, 4)}`;

export const formatSigned = (value: number, digits: number): string =>
  formatNumber(value, digits).replace(/^(?=\d.*[1-9]|[1-9])/, "+");
