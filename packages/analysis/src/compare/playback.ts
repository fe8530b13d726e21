import {
  applyEvent,
  type Entity,
  type Frame,
  type Guid,
  guidOf,
  isRestart,
  NO_GUID,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { crossGap, type Recording } from "@dreamscope/recording";

/** An event that was played. */
export interface Played {
  readonly event: WorldEvent;
  /** Its place among its frame's events, from 0. */
  readonly index: number;
  /** Its entity, as the event found it and as it left it. */
  readonly before: Entity | undefined;
  readonly after: Entity | undefined;
}

/** Plays one run forward, and notes what each stretch touched. */
export class Playback {
  readonly entities = new Set<Guid>();
  readonly items = new Set<Guid>();
  /** The stretch's events, by the entity or item that they are about; `NO_GUID` for the rest. */
  readonly played = new Map<Guid, Played[]>();
  collided = false;
  private previous: Played | undefined;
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
  static async at(recording: Recording, frame: number, to: number): Promise<Playback> {
    const playback = new Playback(recording, await recording.worldAt(toFrame(frame), 0), toFrame(frame), to);
    for (const event of await recording.eventsAt(toFrame(frame))) playback.play(event);
    // Entities are compared in the world's order, whichever the frame touched first.
    playback.entities.clear();
    playback.touchAll();
    for (const guid of playback.played.keys()) if (guid !== NO_GUID) playback.entities.add(guid);
    return playback;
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
    this.played.clear();
    this.collided = false;
    await this.nextFrame();
    const gap = this.recording.gaps.findLast(({ to }) => this.frame <= to && to < frame);
    if (gap) this.world = (await crossGap(this.recording, gap)).world;
    while ((await this.nextFrame()) <= frame) {
      for (
        let event = this.batch[this.index];
        event && event.frame <= frame;
        event = this.batch[++this.index]
      )
        this.play(event);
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

  private play(event: WorldEvent): void {
    if (isRestart(event)) this.touchAll();
    const guid = guidOf(event);
    if (event.type === "inventory") {
      for (const item of guid === undefined ? this.world.items.keys() : [guid]) this.items.add(item);
    } else if (guid !== undefined) this.entities.add(guid);
    if (guid === undefined || event.type === "resolve") this.collided = true;
    const key = guid ?? NO_GUID;
    const before = this.world.entities.get(key);
    applyEvent(this.world, event);
    const index = this.previous?.event.frame === event.frame ? this.previous.index + 1 : 0;
    this.previous = { event, index, before, after: this.world.entities.get(key) };
    if (!this.played.get(key)?.push(this.previous)) this.played.set(key, [this.previous]);
  }
}
