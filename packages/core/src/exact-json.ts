/** The shortest decimal that reads back as the same float32: 0.48, not 0.47999998927116394. */
export function shortestFloat32(value: number): number {
  const exact = Math.fround(value);
  if (exact === 0 || !Number.isFinite(exact)) return exact;
  for (let digits = 6; digits < 9; digits++) {
    const candidate = Number(exact.toPrecision(digits));
    if (Math.fround(candidate) === exact) return candidate;
  }
  return Number(exact.toPrecision(9));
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
