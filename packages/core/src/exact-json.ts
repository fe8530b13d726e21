const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];

/** A float32 times a power of ten up to 10^12 is exact in a double, so most values round without any text. */
function rounded(float32: number, digits: number): number {
  const size = Math.abs(float32);
  const scale = POWERS_OF_TEN[digits - 1 - Math.floor(Math.log10(size))];
  return scale
    ? (Math.sign(float32) * Math.round(size * scale)) / scale
    : Number(float32.toPrecision(digits));
}

/** The shortest decimal that reads back as the same float32: 0.48, not 0.47999998927116394. */
export function shortestFloat32(value: number): number {
  const exact = Math.fround(value);
  if (exact === 0 || !Number.isFinite(exact)) return exact;
  for (let digits = 6; digits < 9; digits++) {
    const candidate = rounded(exact, digits);
    if (Math.fround(candidate) === exact) return candidate;
  }
  return rounded(exact, 9);
}

/** Like `JSON.stringify`, but keeps the sign of -0, which a plane's `d` often has. */
export function stringifyExact(value: unknown): string {
  if (Object.is(value, -0)) return "-0";
  if (Array.isArray(value)) return `[${value.map(stringifyExact).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "null";
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${stringifyExact(member)}`);
  return `{${members.join(",")}}`;
}
