// The one way to reach a frame: start from the nearest world at or before it, and apply the events between.
// That world is a keyframe, the cursor that the last seek left, or a checkpoint. Checkpoints are kept only
// while seeks go backwards, so that a stretch is replayed once however many steps back are taken through it.

import { applyEvents, copyWorld, createWorld, type World, worldFrom } from "@dreamscope/core";
import pLimit from "p-limit";
import { type Chunk, endOf } from "../container/chunk";
import type { ChunkCache } from "./chunk-cache";
import { GapError, gapAt } from "./gaps";
import { countWhile } from "./search";

/** Applying fewer events than this costs less than the call around them. */
const LEAST_CHECKPOINT_SPACING = 128;

/** The world after the first `ordinal` events. */
interface Position {
  readonly world: World;
  ordinal: number;
}

const sizeOf = (world: World): number =>
  world.entities.size + world.items.size + world.moves.size + world.queries.size;
const copyOf = ({ world, ordinal }: Position): Position => ({ world: copyWorld(world), ordinal });

export class Seeker {
  private cursor: Position = { world: createWorld(), ordinal: 0 };
  private checkpoints: Position[] = [];
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly chunkCache: ChunkCache) {}

  /**
   * The world after the frame, or after the first `applied` of its events. The caller owns it. Rejects with a
   * `GapError` if it builds on a damaged chunk.
   */
  async worldAt(frame: number, applied?: number): Promise<World> {
    const { chunkCache } = this;
    this.prepareJump(frame);
    const end = await chunkCache.ordinalAfter(frame);
    if (applied === undefined) return this.worldAfter(end);
    const start = await chunkCache.ordinalAfter(frame - 1);
    return this.worldAfter(Math.min(end, start + Math.max(0, Math.floor(applied) || 0)));
  }

  /** The frame's own chunk is read first, for its ordinal. On a jump, all that leads up to it is fetched meanwhile. */
  private prepareJump(frame: number): void {
    const { chunkCache, cursor } = this;
    const chunk = chunkCache.chunkAfter(frame);
    if (!chunk) return;
    const { first } = chunk.content;
    const keyframes = chunkCache.contents.of("keyframe");
    const passed = countWhile(keyframes, ({ content }) => content.first <= first);
    const keyframe = keyframes[passed - 1];
    const stretchEnd = keyframes[passed]?.content.first ?? chunkCache.contents.timedEvents;
    if (!keyframe || (cursor.ordinal <= stretchEnd && this.beats(cursor, keyframe))) return;
    chunkCache.turnTo([keyframe, ...chunkCache.between(keyframe.content.first, first + 1)]);
  }

  /** As `worldAt`, by ordinal. It leaves the cache to the frames on screen. */
  worldAfter(ordinal: number): Promise<World> {
    return this.oneAtATime(async () => {
      const { damaged } = this.chunkCache.contents;
      const knownDamage = damaged.size;
      await this.seek(ordinal).catch((error) => {
        // A keyframe may lead round damage that was only just found.
        if (error instanceof GapError && damaged.size > knownDamage) return this.seek(ordinal);
        throw error;
      });
      return copyWorld(this.cursor.world);
    });
  }

  private async seek(ordinal: number): Promise<void> {
    const steppingBack = this.isStepBack(ordinal);
    this.cursor = await this.startFor(ordinal);
    if (steppingBack) this.checkpoints = this.checkpoints.filter((kept) => kept.ordinal <= ordinal);
    await this.advance(ordinal, steppingBack);
  }

  /** Whether the ordinal is a little before the cursor: a jump is seldom followed by its neighbour. */
  private isStepBack(ordinal: number): boolean {
    return ordinal < this.cursor.ordinal && this.chunkCache.between(ordinal, this.cursor.ordinal).length <= 2;
  }

  private async startFor(ordinal: number): Promise<Position> {
    const checkpoint = this.checkpoints.findLast((kept) => kept.ordinal <= ordinal);
    const near =
      this.cursor.ordinal <= ordinal && this.cursor.ordinal >= (checkpoint?.ordinal ?? 0)
        ? this.cursor
        : checkpoint;
    const keyframes = this.chunkCache.contents.of("keyframe");
    for (
      let index = countWhile(keyframes, ({ content }) => content.first <= ordinal) - 1;
      index >= 0;
      index--
    ) {
      const keyframe = keyframes[index] as Chunk;
      if (near && this.beats(near, keyframe)) break;
      const [opened] = await Promise.all([
        this.chunkCache.cached(keyframe),
        this.fetch(keyframe.content.first, ordinal),
      ]);
      if (!opened) continue;
      this.checkpoints = [];
      return { world: worldFrom(opened.upTo()), ordinal: keyframe.content.first };
    }
    if (!near) this.checkpoints = [];
    return near === this.cursor ? near : copyOf(near ?? { world: createWorld(), ordinal: 0 });
  }

  /** Playing on past a keyframe is cheaper than loading it, and leaves unchanged entities the same objects. */
  private beats(near: Position, { content }: Chunk): boolean {
    const between = this.chunkCache.between(near.ordinal, content.first);
    const sound = !between.some((chunk) => this.chunkCache.contents.damaged.has(chunk));
    return content.first - near.ordinal <= content.events && sound;
  }

  /** Asks for all the chunks at once, which over a network saves a round trip for each. */
  private fetch(start: number, end: number) {
    return Promise.all(
      this.chunkCache
        .between(start, end)
        .map(async (chunk) => ({ chunk, opened: await this.chunkCache.cached(chunk) })),
    );
  }

  private async advance(ordinal: number, keepCheckpoints: boolean): Promise<void> {
    const { contents } = this.chunkCache;
    for (const { chunk, opened } of await this.fetch(this.cursor.ordinal, ordinal)) {
      if (!opened) throw new GapError(gapAt(chunk, contents), contents.name);
      const end = Math.min(ordinal, endOf(chunk));
      const { first } = chunk.content;
      const events = opened.upTo(end - first);
      while (this.cursor.ordinal < end) {
        const stop = keepCheckpoints ? Math.min(end, this.nextCheckpoint()) : end;
        applyEvents(this.cursor.world, events.slice(this.cursor.ordinal - first, stop - first));
        this.cursor.ordinal = stop;
      }
    }
  }

  /** Keeps a checkpoint here if one is due, and says where the next is. */
  private nextCheckpoint(): number {
    const spacing = Math.max(LEAST_CHECKPOINT_SPACING, sizeOf(this.cursor.world));
    const due = (this.checkpoints.at(-1)?.ordinal ?? -spacing) + spacing;
    if (this.cursor.ordinal < due) return due;
    this.checkpoints.push(copyOf(this.cursor));
    return this.cursor.ordinal + spacing;
  }
}
