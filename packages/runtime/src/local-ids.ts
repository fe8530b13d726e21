export interface LocalIdRange {
  readonly first: number;
  readonly last: number;
}

export interface LocalIds {
  /** Counts upward, wraps and skips those in use. Throws a `RangeError` when all are. */
  claim(): number;
  release(id: number): void;
}

/** acdream's range, which stays clear of the IDs that it gives to scenery. */
const ACDREAM_RANGE: LocalIdRange = { first: 1_000_000, last: 0x3fff_ffff };

export function createLocalIds({ first, last }: LocalIdRange = ACDREAM_RANGE): LocalIds {
  const inUse = new Set<number>();
  let newest = last;
  return {
    claim() {
      if (inUse.size > last - first)
        throw new RangeError(`Every local ID from ${first} to ${last} is in use.`);
      do newest = newest === last ? first : newest + 1;
      while (inUse.has(newest));
      inUse.add(newest);
      return newest;
    },
    release(id) {
      inUse.delete(id);
    },
  };
}
