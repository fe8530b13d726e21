import {
  applyEvent,
  type Frame,
  type Guid,
  guidOf,
  isRestart,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { crossGap, type Recording } from "@dreamscope/recording";

/** Plays one run forward, and notes what each stretch touched. */
export class Cursor {
  readonly entities = new Set<Guid>();
  readonly items = new Set<Guid>();
  collided = false;
  private batch: readonly WorldEvent[] = [];
  private index = 0;
  private readonly batches: AsyncIterator<readonly WorldEvent[]>;

  private constructor(
    private readonly recording: Recording,
    public world: World,
    public frame: Frame,
    to: number,
  ) {
    this.batches = recording.read({ from: frame + 1, to })[Symbol.asyncIterator]();
  }

  /** Stands at the end of a frame, with everything in the world touched. */
  static async at(recording: Recording, frame: number, to: number): Promise<Cursor> {
    const cursor = new Cursor(recording, await recording.worldAt(toFrame(frame)), toFrame(frame), to);
    cursor.touchAll();
    return cursor;
  }

  get damaged(): boolean {
    return this.recording.gaps.some(({ from, to }) => from <= this.frame && this.frame <= to);
  }

  /** The next frame that has events; infinity at the end. */
  async nextFrame(): Promise<number> {
    while (this.index >= this.batch.length) {
      const next = await this.batches.next();
      if (next.done) return Number.POSITIVE_INFINITY;
      [this.batch, this.index] = [next.value, 0];
    }
    return this.batch[this.index]?.frame ?? Number.POSITIVE_INFINITY;
  }

  async playThrough(frame: number): Promise<void> {
    this.entities.clear();
    this.items.clear();
    this.collided = false;
    await this.nextFrame();
    const gap = this.recording.gaps.findLast(({ to }) => this.frame <= to && to < frame);
    if (gap) this.world = (await crossGap(this.recording, gap)).world;
    while ((await this.nextFrame()) <= frame) {
      for (
        let event = this.batch[this.index];
        event && event.frame <= frame;
        event = this.batch[++this.index]
      ) {
        this.note(event);
        applyEvent(this.world, event);
      }
    }
    this.frame = toFrame(frame);
  }

  async close(): Promise<void> {
    await this.batches.return?.();
  }

  private touchAll(): void {
    for (const guid of this.world.entities.keys()) this.entities.add(guid);
    for (const guid of this.world.items.keys()) this.items.add(guid);
    this.collided = true;
  }

  private note(event: WorldEvent): void {
    if (isRestart(event)) this.touchAll();
    const guid = guidOf(event);
    if (event.type === "inventory") {
      for (const item of guid === undefined ? this.world.items.keys() : [guid]) this.items.add(item);
    } else if (guid !== undefined) this.entities.add(guid);
    if (guid === undefined || event.type === "resolve") this.collided = true;
  }
}
