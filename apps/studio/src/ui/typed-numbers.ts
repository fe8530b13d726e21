import { readNumber, readVector } from "@dreamscope/importers/log-values";

/** One finite number, in any form that a log has: `0,48` and `−2.25` too. */
export function typedNumber(text: string): number | undefined {
  const number = readNumber(text.trim());
  return Number.isFinite(number) ? number : undefined;
}

/** Three finite numbers, typed with spaces or commas, or pasted from a log with their key and brackets. */
export function typedPoint(text: string): { x: number; y: number; z: number } | undefined {
  const inside = text
    .trim()
    .replace(/^(?:\w+=)?\((.*)\)$/, "$1")
    .trim();
  const spaced = inside.split(/\s*;\s*|,?\s+/);
  const [x, y, z, extra] = (spaced.length === 3 ? spaced.map(typedNumber) : readVector(inside)) ?? [];
  if (x === undefined || y === undefined || z === undefined || extra !== undefined) return undefined;
  return Number.isFinite(x + y + z) ? { x, y, z } : undefined;
}
