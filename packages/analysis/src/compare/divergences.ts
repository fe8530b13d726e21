// Both runs are played side by side, and only what a frame touched is compared. A divergence is an onset: a
// value that agreed and now differs. A body that stays apart for a minute is one divergence, not 1,800.
import { type Guid, toFrame } from "@dreamscope/core";
import { buildScene, type Scene } from "@dreamscope/geometry";
import { frameAcross, frameOffset, reversed } from "./clocks";
import { Cursor } from "./cursor";
import {
  type Differences,
  type Divergence,
  differencesIn,
  entityDifferences,
  itemDifferences,
} from "./difference";
import { MOVER_FACETS } from "./facets";
import { moverOf } from "./mover";
import { comparesCollisions } from "./pair-runs";
import type { Pairing } from "./pairing";

/** Either run's dumps place the queries of both. */
export async function sharedScene({ a, b }: Pairing): Promise<Scene> {
  return buildScene([...(await b.recording.geometry()), ...(await a.recording.geometry())]);
}

/** One frame of the comparison. Most have no divergence, and let the caller show progress or stop. */
export interface Step {
  readonly frame: number;
  readonly divergence?: Divergence;
}

class Onsets {
  /** What differed when last compared, by A's GUID, or by B's, negated, for an entity that A cannot have. */
  private readonly open = { entities: new Map<number, Differences>(), items: new Map<number, Differences>() };
  private mover: Differences | undefined;

  constructor(
    private readonly pairing: Pairing,
    private readonly a: Cursor,
    private readonly b: Cursor,
    private readonly scene: Scene | undefined,
  ) {}

  /** Compares what the cursors last touched, and gives the first new difference. */
  next(): Divergence | undefined {
    const { a, b, pairing, scene } = this;
    let first: Divergence | undefined;
    const note = (guid: Guid | null, before: Differences | undefined, now: Differences | undefined): void => {
      const fresh = !first && now && [...now].find(([path]) => !before?.has(path));
      if (fresh) first = { frame: a.frame, frameB: b.frame, guid, ...fresh[1]() };
    };
    for (const table of ["entities", "items"] as const) {
      const open = this.open[table];
      this.forEachTouched(table, (inA, inB) => {
        const key = inA ?? -(inB ?? 0);
        const now =
          table === "entities"
            ? entityDifferences(lookUp(a.world.entities, inA), lookUp(b.world.entities, inB), pairing)
            : itemDifferences(lookUp(a.world.items, inA), lookUp(b.world.items, inB), pairing);
        note(inA ?? inB ?? null, open.get(key), now);
        if (now) open.set(key, now);
        else open.delete(key);
      });
    }
    if (scene && (a.collided || b.collided)) {
      const now = differencesIn(MOVER_FACETS, moverOf(a.world, scene), moverOf(b.world, scene), pairing);
      note(null, this.mover, now);
      this.mover = now;
    }
    return first;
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

/** Steps through the frames of A that come after `after`, with at most one divergence for each. */
export async function* stepsApart(pairing: Pairing, after = -1): AsyncIterable<Step> {
  const { a: sideA, b: sideB, alignment } = pairing;
  const [runA, runB] = [sideA.recording, sideB.recording];
  const start = Math.max(after, sideA.overlap.from);
  if (pairing.apart || start > sideA.overlap.to) return;
  const offset = frameOffset(runA, runB, alignment);
  const inB = async (frame: number) =>
    toFrame(Math.min(Math.max(await frameAcross(runA, runB, alignment, frame), 0), runB.frames - 1));
  const a = await Cursor.at(runA, start, sideA.overlap.to);
  const b = await Cursor.at(runB, await inB(start), sideB.overlap.to);
  // Where B's frames are longer, A has until the end of one to show the same.
  async function lastOfAWithin(frameOfB: number): Promise<number> {
    if (!Number.isFinite(frameOfB)) return frameOfB;
    const beyond = await frameAcross(runB, runA, reversed(alignment), frameOfB + 1);
    return Math.max(Math.min(beyond - 1, sideA.overlap.to), a.frame + 1);
  }
  const onsets = new Onsets(
    pairing,
    a,
    b,
    comparesCollisions(sideA, sideB) ? await sharedScene(pairing) : undefined,
  );
  try {
    const opening = onsets.next();
    if (start > after) yield { frame: start, divergence: opening };
    for (;;) {
      const nextOfB = await b.nextFrame();
      const dueInA = offset === undefined ? await lastOfAWithin(nextOfB) : nextOfB - offset;
      const frame = Math.min(await a.nextFrame(), dueInA);
      if (frame > sideA.overlap.to) return;
      await a.playThrough(frame);
      await b.playThrough(Math.max(await inB(frame), b.frame));
      yield { frame, divergence: a.damaged || b.damaged ? undefined : onsets.next() };
    }
  } finally {
    await a.close();
    await b.close();
  }
}
