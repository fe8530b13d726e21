// The entries of a summary that is being made. There are hundreds of thousands, and as objects they would be
// most of a writer's heap, so they are rows in one typed array. Each row names the one before it in its track.
import type { Guid } from "@dreamscope/core";

export interface RowLayout<Entry> {
  /** Numbers to an entry. */
  readonly width: number;
  entryAt(numbers: Float64Array, at: number): Entry;
}

const FIRST_LENGTH = 1024;

export class TrackTable<Entry> {
  /** Adding an entry may replace it. */
  numbers = new Float64Array(FIRST_LENGTH);
  private length = 0;
  /** By signed GUID, then by track: where the newest entry is. 0 is none. */
  private readonly ends = new Map<number, number[]>();

  constructor(private readonly layout: RowLayout<Entry>) {}

  /** How many entities have a track. */
  get size(): number {
    return this.ends.size;
  }

  /** In rising order. */
  guids(): Guid[] {
    return Array.from(Uint32Array.from(this.ends.keys()).sort()) as Guid[];
  }

  /** One more than the number of the entity's highest track. */
  trackCount(guid: Guid): number {
    return this.ends.get(guid | 0)?.length ?? 0;
  }

  /** Where in `numbers` the track's newest entry starts; 0 if it has none. */
  newest(guid: Guid, track: number): number {
    return this.ends.get(guid | 0)?.[track] ?? 0;
  }

  /** Makes room for an entry at the track's end, and says where in `numbers` it starts. */
  add(guid: Guid, track: number): number {
    let ends = this.ends.get(guid | 0);
    if (!ends) {
      ends = [];
      this.ends.set(guid | 0, ends);
    }
    while (ends.length <= track) ends.push(0);
    const at = this.length + 1;
    this.length = at + this.layout.width;
    if (this.length > this.numbers.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.numbers[at - 1] = ends[track] as number;
    ends[track] = at;
    return at;
  }

  entries(guid: Guid, track: number): Entry[] {
    const { numbers, layout } = this;
    const entries: Entry[] = [];
    for (let at = this.newest(guid, track); at > 0; at = numbers[at - 1] as number)
      entries.push(layout.entryAt(numbers, at));
    return entries.reverse();
  }

  clear(): void {
    this.length = 0;
    this.ends.clear();
  }
}
