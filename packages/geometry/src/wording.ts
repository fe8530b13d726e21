import type { Vec3 } from "@dreamscope/core";

/** Fixed decimals, with no sign on a value that rounds to zero. */
export function fixed(value: number, decimals: number): string {
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? (0).toFixed(decimals) : text;
}

export const metres = (value: number): string => `${fixed(value, 3)} m`;

export const formatVector = ({ x, y, z }: Vec3, decimals: number): string =>
  `(${[x, y, z].map((part) => fixed(part, decimals)).join(", ")})`;
