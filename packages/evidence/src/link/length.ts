/** Where a link stops fitting, in characters. */
export const LENGTH_LIMITS = [
  { most: 2_000, name: "Discord", of: "a Discord message" },
  { most: 4_000, name: "Slack", of: "one Slack message" },
  { most: 65_536, name: "GitHub", of: "a GitHub comment" },
  { most: 2_097_152, name: "Address bar", of: "Chrome's address bar" },
] as const;

/** What a slice is trimmed to when the user leaves the choice open: eight such links fit one GitHub comment. */
export const LENGTH_BUDGET = 8_000;

export function lengthWarning(length: number): string | undefined {
  const passed = LENGTH_LIMITS.filter(({ most }) => length > most);
  if (passed.length === 0) return undefined;
  return `Too long for ${new Intl.ListFormat("en", { type: "disjunction" }).format(
    passed.map(({ most, of }) => `${of} (${most.toLocaleString("en-US")})`),
  )}.`;
}
