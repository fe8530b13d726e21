import { type Draft, FACING_NORTH, type Place, placeIn, toCellId, toGuid, vec } from "@dreamscope/core";
import type { Motion } from "../dead-reckoning";
import { armLeash } from "../leash";
import { receiveMotion } from "../messages";
import { createMover, type Mover, type MoverSpec, type Surroundings, type Terrain } from "../mover";
import { enqueue } from "../queue";
import { receivePosition } from "../route";
import { resolveSettings, type Settings } from "../settings";
import type { Disc } from "../sticky";
import { tickMover } from "../tick";

export const OUTDOORS = toCellId(0xa9b40001);
export const INDOORS = toCellId(0xa9b40100);
export const PLAYER = toGuid(0x50000002);
export const CREATURE = toGuid(0x80000003);
export const TARGET = toGuid(0x80000004);

export const at = (x: number, y = 0, z = 0, cell = OUTDOORS): Place => placeIn(cell, vec(x, y, z));

/** Collision cancels every step, and placements succeed. */
export const BLOCKED: Terrain = {
  place: (_mover, place) => ({ outcome: "Committed", place }),
  sweep: () => undefined,
};

export const only = <Type extends Draft["type"]>(drafts: Draft[], type: Type) =>
  drafts.filter((draft) => draft.type === type) as Draft<Type>[];

/** One mover in contact at the origin, past its first packet, with the local player beside it. */
export class Rig implements Surroundings {
  now = 0;
  player: Place | undefined = at(0);
  terrain: Terrain | undefined;
  target: Disc | undefined;
  readonly settings: Settings;
  readonly mover: Mover;

  constructor(spec: Partial<MoverSpec> = {}, settings: Partial<Settings> = {}) {
    this.settings = resolveSettings(settings);
    this.mover = createMover({ guid: CREATURE, place: at(0), ...spec }, 0);
    this.mover.server = { place: this.mover.place, time: 0 };
  }

  get queued(): number[] {
    return this.mover.queue.waypoints.map(({ place }) => Number(place.x.toFixed(4)));
  }

  locate(): Disc | undefined {
    return this.target;
  }

  /** Straight into the queue, past the routing. */
  enqueue(...xs: number[]): this {
    const { mover } = this;
    for (const x of xs) {
      const target = { place: at(x, 0, 0, mover.place.cell), rotation: FACING_NORTH };
      mover.queue = enqueue(mover.queue, mover, target, false).queue;
    }
    return this;
  }

  /** The maximum speed, of which the queue's catch-up is double. */
  pace(maxSpeed: number): this {
    this.mover.runRate = maxSpeed;
    return this;
  }

  arm(offset = 0): this {
    this.mover.leash = { ...armLeash(this.mover.place, this.mover.place, this.settings), offset };
    return this;
  }

  command(motion: Partial<Motion>): this {
    receiveMotion(this.mover, { type: "motion", guid: this.mover.guid, kind: "state", ...motion }, this.now);
    return this;
  }

  packet(place: Place, rest: Partial<Draft<"position">> = {}) {
    const { guid } = this.mover;
    const packet = { type: "position", guid, place, cause: "update", gate: "Apply", grounded: true } as const;
    const drafts = receivePosition(this.mover, { ...packet, ...rest }, this);
    return { route: drafts[0] as Draft<"route">, drafts };
  }

  tick(dt = 0.05): Draft[] {
    this.now += dt;
    return tickMover(this.mover, dt, this);
  }

  /** What `read` gives after each tick. */
  ticks<Value>(count: number, read: (drafts: Draft[]) => Value, dt = 0.05): Value[] {
    return Array.from({ length: count }, () => read(this.tick(dt)));
  }

  run(seconds: number): Draft[] {
    return this.ticks(Math.round(seconds / 0.05), (drafts) => drafts).flat();
  }
}
