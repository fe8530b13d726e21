// Both runs are played side by side, and only what a frame touched is compared. Each packet that differs is a
// divergence. For state it is the onset, so a body that stays apart for a minute is one divergence, not 1,800.
import { type Entity, type Guid, NO_GUID, toFrame, type World } from "@dreamscope/core";
import { buildScene, type Scene } from "@dreamscope/geometry";
import { frameAcross, frameOffset, reversed } from "./clocks";
import {
  type Differences,
  type Divergence,
  differencesIn,
  entityDifferences,
  itemDifferences,
  type PendingDifference,
} from "./difference";
import { eventDifferences, passingDifferences } from "./event-differences";
import { ENTITY_FACETS, type Facet, MOVER_FACETS, STEP_FACETS } from "./facets";
import { moverOf } from "./mover";
import { comparesCollisions } from "./pair-runs";
import type { Pairing } from "./pairing";
import { Playback } from "./playback";

/** Either run's dumps place the queries of both. */
export async function sharedScene({ a, b }: Pairing): Promise<Scene> {
  return buildScene([...(await b.recording.geometry()), ...(await a.recording.geometry())]);
}

/** A divergence whose description is still to be made: most are only counted. */
export interface Found {
  readonly guid: Guid | null;
  readonly path: string;
  describe(): Divergence;
}

/** One frame of the comparison. Most have no divergence, and let the caller show progress or stop. */
export interface ComparedFrame {
  readonly frame: number;
  readonly found: readonly Found[];
  /** Both runs' worlds at the frame's end. They change with the next frame. */
  readonly worlds: readonly [World, World];
}

const PATH_ORDER = new Map(
  ["exists", ...ENTITY_FACETS.map(({ path }) => path)].map((path, rank) => [path, rank]),
);
const rankOf = ([path]: PendingDifference): number => PATH_ORDER.get(path) ?? PATH_ORDER.size;

const onsets = (before: Differences | undefined, now: Differences | undefined): PendingDifference[] =>
  now ? [...now].filter(([path]) => !before?.has(path)) : [];

class FrameComparer {
  /** What differed when last compared, by A's GUID, or by B's, negated, for an entity that A cannot have. */
  private readonly open = { entities: new Map<number, Differences>(), items: new Map<number, Differences>() };
  private mover: Differences | undefined;
  private readonly facets: readonly Facet<Entity>[];

  constructor(
    private readonly pairing: Pairing,
    private readonly a: Playback,
    private readonly b: Playback,
    private readonly scene: Scene | undefined,
    framesAlike: boolean,
  ) {
    this.facets = framesAlike ? [...ENTITY_FACETS, ...STEP_FACETS] : ENTITY_FACETS;
  }

  /**
   * Compares what the runs last played, and gives each new difference. Unless both played the same stretch of time
   * from its start, an event of one may rightly be in another stretch of the other.
   */
  next(sameStretch: boolean): Found[] {
    const { a, b, pairing, scene } = this;
    const frames = { frame: a.frame, frameB: b.frame };
    const found: Found[] = [];
    const note = (guid: Guid | null, differences: readonly PendingDifference[]): void => {
      for (const [path, describe] of differences)
        found.push({ guid, path, describe: () => ({ ...frames, guid, ...describe() }) });
    };
    this.forEachTouched("entities", (inA, inB) =>
      note(inA ?? inB ?? null, this.ofEntity(inA, inB, sameStretch)),
    );
    this.forEachTouched("items", (inA, inB) => {
      const now = itemDifferences(lookUp(a.world.items, inA), lookUp(b.world.items, inB), pairing);
      note(inA ?? inB ?? null, onsets(this.replaceOpen("items", inA, inB, now), now));
    });
    if (scene && (a.collided || b.collided)) {
      const now = differencesIn(MOVER_FACETS, moverOf(a.world, scene), moverOf(b.world, scene), pairing);
      note(null, onsets(this.mover, now));
      this.mover = now;
    }
    note(
      null,
      eventDifferences(a.played.get(NO_GUID) ?? [], b.played.get(NO_GUID) ?? [], pairing, sameStretch),
    );
    return found;
  }

  private ofEntity(inA: Guid | undefined, inB: Guid | undefined, sameStretch: boolean): PendingDifference[] {
    const { a, b, pairing, facets } = this;
    const entities = [lookUp(a.world.entities, inA), lookUp(b.world.entities, inB)] as const;
    const now = entityDifferences(facets, ...entities, pairing);
    const before = this.replaceOpen("entities", inA, inB, now);
    // That one run lacks the entity is one difference, and not one more for each of its packets.
    if (now?.has("exists")) return onsets(before, now);
    const [playedA, playedB] = [lookUp(a.played, inA) ?? [], lookUp(b.played, inB) ?? []];
    const inEvents = eventDifferences(playedA, playedB, pairing, sameStretch);
    const passing = sameStretch ? passingDifferences(facets, playedA, playedB, pairing, entities) : [];
    const inState = [
      ...onsets(before, now),
      ...passing.filter(([path]) => !before?.has(path) && !now?.has(path)),
    ];
    const named = (path: string): boolean => inEvents.some(([other]) => other === path);
    return [...inEvents, ...inState.filter(([path]) => !named(path))].sort(
      (one, other) => rankOf(one) - rankOf(other),
    );
  }

  /** Gives what differed before. */
  private replaceOpen(
    table: "entities" | "items",
    inA?: Guid,
    inB?: Guid,
    now?: Differences,
  ): Differences | undefined {
    const key = inA ?? -(inB ?? 0);
    const before = this.open[table].get(key);
    if (now) this.open[table].set(key, now);
    else this.open[table].delete(key);
    return before;
  }

  private forEachTouched(table: "entities" | "items", visit: (inA?: Guid, inB?: Guid) => void): void {
    const { matching } = this.pairing;
    for (const guid of this.a[table]) visit(guid, matching.inB(guid));
    for (const guid of this.b[table]) {
      const inA = matching.inA(guid);
      if (inA === undefined || !this.a[table].has(inA)) visit(inA, guid);
    }
  }
}

const lookUp = <Value>(table: Map<Guid, Value>, guid?: Guid): Value | undefined =>
  guid === undefined ? undefined : table.get(guid);

/** Steps through the frames of A that both runs cover. */
export async function* compareFrames(pairing: Pairing): AsyncIterable<ComparedFrame> {
  const { a: sideA, b: sideB, alignment } = pairing;
  const [runA, runB] = [sideA.recording, sideB.recording];
  const start = sideA.overlap.from;
  if (pairing.apart || start > sideA.overlap.to) return;
  const offset = frameOffset(runA, runB, alignment);
  const inB = async (frame: number) =>
    toFrame(Math.min(Math.max(await frameAcross(runA, runB, alignment, frame), 0), runB.frames - 1));
  const a = await Playback.at(runA, start, sideA.overlap.to);
  const b = await Playback.at(runB, await inB(start), sideB.overlap.to);
  // Where B's frames are longer, A has until the end of one to show the same.
  async function lastOfAWithin(frameOfB: number): Promise<number> {
    if (!Number.isFinite(frameOfB)) return frameOfB;
    const beyond = await frameAcross(runB, runA, reversed(alignment), frameOfB + 1);
    return Math.max(Math.min(beyond - 1, sideA.overlap.to), a.frame + 1);
  }
  const framesAlike = offset !== undefined;
  const comparer = new FrameComparer(
    pairing,
    a,
    b,
    comparesCollisions(sideA, sideB) ? await sharedScene(pairing) : undefined,
    framesAlike,
  );
  try {
    // A run that joins late may open with a snapshot, which the other has no events for.
    const opening = comparer.next(framesAlike && (start === 0) === (b.frame === 0));
    yield { frame: start, found: opening, worlds: [a.world, b.world] };
    for (;;) {
      const nextOfB = await b.nextFrame();
      const dueInA = offset === undefined ? await lastOfAWithin(nextOfB) : nextOfB - offset;
      const frame = Math.min(await a.nextFrame(), dueInA);
      if (frame > sideA.overlap.to) return;
      await a.playThrough(frame);
      await b.playThrough(Math.max(await inB(frame), b.frame));
      const found = a.damaged || b.damaged ? [] : comparer.next(framesAlike);
      yield { frame, found, worlds: [a.world, b.world] };
    }
  } finally {
    await a.close();
    await b.close();
  }
}
