import type { Importer } from "./importer";
import { byName } from "./reading/unpack";
import type { Source } from "./source";

/** A log or capture: one file, or the parts that a rotation or a ring buffer cut it into, in their order. */
export interface Series {
  /** The first of its files' names. */
  readonly name: string;
  readonly live: boolean;
  readonly importer: Importer;
  readonly sources: readonly Source[];
}

const orderOf = ({ part }: Source): number => part?.order ?? 0;

/** Two files that claim one place belong to different sessions, or are copies. */
const belongsWith = (source: Source, others: readonly Source[]): boolean =>
  others.every(
    (other) =>
      source.part !== undefined &&
      other.importer === source.importer &&
      other.part?.series === source.part.series &&
      orderOf(other) !== orderOf(source),
  );

export function groupParts(sources: readonly Source[]): Series[] {
  const groups: [Source, ...Source[]][] = [];
  for (const source of sources) {
    const group = groups.find((others) => belongsWith(source, others));
    if (group) group.push(source);
    else groups.push([source]);
  }
  return groups.map((group) => ({
    name: group.reduce((first, other) => (byName(other, first) < 0 ? other : first)).name,
    live: group.some(({ live }) => live),
    importer: group[0].importer,
    sources: group.toSorted((a, b) => orderOf(a) - orderOf(b)),
  }));
}
