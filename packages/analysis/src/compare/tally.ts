import { type Guid, nameOf, type World } from "@dreamscope/core";
import type { Filter } from "../filter/filter";
import type { Divergence } from "./difference";
import type { Found } from "./divergences";

export interface EntityCounts {
  readonly guid: Guid;
  readonly name: string | null;
  readonly total: number;
  readonly byPath: Readonly<Record<string, number>>;
}

/** Every divergence, listed or not. Paths and entities come with the most frequent first. */
export interface DivergenceCounts {
  readonly total: number;
  /** How many of them the search's filter matches. */
  readonly matching: number;
  readonly byPath: Readonly<Record<string, number>>;
  readonly byEntity: readonly EntityCounts[];
}

type ByPath = Map<string, number>;

const increment = (counts: ByPath, path: string): void => void counts.set(path, (counts.get(path) ?? 0) + 1);
const sum = (counts: ByPath): number => [...counts.values()].reduce((total, count) => total + count, 0);
const mostFirst = (counts: ByPath): Record<string, number> =>
  Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));

/** Counts divergences, and lists the first that match a filter. */
export class Tally {
  first: Divergence | undefined;
  readonly listed: Divergence[] = [];
  private matching = 0;
  private readonly frames = new Set<number>();
  private readonly byPath: ByPath = new Map();
  private readonly byEntity = new Map<Guid, { name?: string; byPath: ByPath }>();

  constructor(
    private readonly limit: number,
    private readonly where?: Filter,
  ) {}

  get isFull(): boolean {
    return this.listed.length >= this.limit;
  }

  hasFrame(frame: number): boolean {
    return this.frames.has(frame);
  }

  /** Takes divergences in frame order. An entity that A lacks is named and filtered by B's world. */
  add(frame: number, found: Found, [worldA, worldB]: readonly [World, World]): void {
    const { guid } = found;
    const inA = guid === null || worldA.entities.has(guid) || worldA.items.has(guid);
    this.frames.add(frame);
    this.first ??= found.describe();
    if (this.count(found, inA ? worldA : worldB) && !this.isFull) this.listed.push(found.describe());
  }

  /** Takes a divergence of any frame, and puts it before the others of that frame. */
  insert(found: Found, world: World): void {
    const divergence = found.describe();
    if (divergence.frame <= (this.first?.frame ?? divergence.frame)) this.first = divergence;
    if (!this.count(found, world)) return;
    this.listed.splice(this.listed.findLastIndex(({ frame }) => frame < divergence.frame) + 1, 0, divergence);
    this.listed.splice(this.limit);
  }

  counts(): DivergenceCounts {
    const byEntity = [...this.byEntity].map(([guid, { name, byPath }]) => ({
      guid,
      name: name ?? null,
      total: sum(byPath),
      byPath: mostFirst(byPath),
    }));
    return {
      total: sum(this.byPath),
      matching: this.matching,
      byPath: mostFirst(this.byPath),
      byEntity: byEntity.sort((a, b) => b.total - a.total),
    };
  }

  /** Says whether the filter matches it. */
  private count({ guid, path, describe }: Found, world: World): boolean {
    increment(this.byPath, path);
    if (guid !== null) {
      const entity = this.byEntity.get(guid) ?? { name: undefined, byPath: new Map<string, number>() };
      entity.name ??= nameOf(world.entities.get(guid) ?? { guid }, world);
      increment(entity.byPath, path);
      this.byEntity.set(guid, entity);
    }
    const matches = this.where?.matchesDivergence(describe(), world) ?? true;
    if (matches) this.matching++;
    return matches;
  }
}
