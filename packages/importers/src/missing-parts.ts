import type { ImportContext } from "./importer";

/** For a rotated log or a ring buffer, of which `missing` files lie between the last one and `next`. */
export function warnOfMissingParts(next: ImportContext, missing: number): void {
  if (missing <= 0) return;
  next.warn(
    missing === 1
      ? "The part before this one is missing."
      : `The ${missing} parts before this one are missing.`,
  );
}
