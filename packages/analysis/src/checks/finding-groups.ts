import type { Guid } from "@dreamscope/core";
import type { Check } from "./check";
import type { Finding, Occurrence } from "./report";

/** A fault that strikes every entity on every tick must not take memory in proportion. All are counted. */
export const MOST_GROUPS = 200;
const MOST_OCCURRENCES = 500;
/** Once a check has kept this many in all, a finding keeps only its first few. */
const CHECK_BUDGET = 2000;
export const FIRST_FEW = 20;

type Group = { -readonly [Key in keyof Finding]: Finding[Key] } & { occurrences: Occurrence[] };

/** The findings of one check: a group for each entity and divergence, then one for all further entities. */
export class FindingGroups {
  private readonly groups = new Map<string, Group>();
  private kept = 0;

  constructor(private readonly check: Check) {}

  add(occurrence: Occurrence, name: string | null, accepted: string | null): void {
    const keyOf = (guid: Guid | "further" | null): string => `${guid} ${accepted}`;
    const own = keyOf(occurrence.guid);
    const key = this.groups.has(own) || this.groups.size < MOST_GROUPS ? own : keyOf("further");
    const group = this.groups.get(key) ?? this.open(key, occurrence, name, accepted);
    group.count++;
    if (occurrence.frame < group.frame) Object.assign(group, occurrence, { name });
    if (occurrence.frame > group.lastFrame) group.lastFrame = occurrence.frame;
    if (group.occurrences.length >= (this.kept < CHECK_BUDGET ? MOST_OCCURRENCES : FIRST_FEW)) return;
    group.occurrences.push(occurrence);
    this.kept++;
  }

  list(): Finding[] {
    return [...this.groups.values()].map((group) => ({
      ...group,
      occurrences: group.occurrences.toSorted((a, b) => a.frame - b.frame),
    }));
  }

  private open(key: string, first: Occurrence, name: string | null, accepted: string | null): Group {
    const { id, layer = null } = this.check;
    const group = { check: id, ...first, name, layer, accepted, count: 0, lastFrame: first.frame };
    const opened = { ...group, occurrences: [] };
    this.groups.set(key, opened);
    return opened;
  }
}
