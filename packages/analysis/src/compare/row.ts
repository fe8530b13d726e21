import type { Quantity } from "./quantities";

/** One line of the side-by-side table. Null is unknown. */
export interface Row {
  readonly group: string;
  readonly label: string;
  readonly a: string | null;
  readonly b: string | null;
  /** From A to B; empty unless the two differ. */
  readonly difference: string;
  readonly differs: boolean;
}

/** No row at all where neither run knows the value. */
export function rowOf<Value>(
  group: string,
  label: string,
  quantity: Quantity<Value>,
  a: Value | undefined,
  b: Value | undefined,
  tolerance: number,
): Row[] {
  if (a === undefined && b === undefined) return [];
  const differs = a !== undefined && b !== undefined && !quantity.agree(a, b, tolerance);
  const show = (value?: Value, other?: Value) => (value === undefined ? null : quantity.show(value, other));
  const difference = differs ? (quantity.gap?.(a, b) ?? "differs") : "";
  return [{ group, label, a: show(a, b), b: show(b, a), difference, differs }];
}
