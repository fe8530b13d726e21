// What an engineer tallies by hand from a collision log: which tests ran how often, which planes the body
// stood on, how much height each tick gained, and which sphere led to each contact plane.
import type { EventOf, EventType, Frame, Guid, Plane, WorldEvent } from "@dreamscope/core";
import { fixed, formatVector } from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";

export interface TagHits {
  readonly tag: string;
  /** The function on which a debugger's breakpoint sits. */
  readonly name?: string;
  readonly firstFrame: Frame;
  hits: number;
}

export interface PlaneCount {
  readonly plane: Plane;
  readonly firstFrame: Frame;
  /** How often it was written, and how many resolves ended on it. */
  writes: number;
  resolves: number;
}

export interface Rise {
  readonly frame: Frame;
  readonly guid: Guid;
  readonly tick?: number;
  readonly z: number;
  readonly gained: number;
  readonly blocked: boolean;
}

export interface ContactWrite {
  readonly contact: EventOf<"contact">;
  /** The last walkable query before it. */
  readonly query?: EventOf<"query">;
}

/** The first rows of a list that may be longer. */
export interface Rows<Row> {
  readonly rows: Row[];
  total: number;
}

export interface CollisionSummary {
  /** Most frequent first. */
  readonly tags: readonly TagHits[];
  readonly planes: readonly PlaneCount[];
  readonly rises: Rows<Rise>;
  readonly writes: Rows<ContactWrite>;
}

/** About half an hour of one body's ticks. It keeps memory flat, and plots show the rest. */
const MOST_ROWS = 50_000;
const TYPES: readonly EventType[] = ["log", "resolve", "query", "contact"];

/**
 * Logs print normals to three decimals, so one plane may differ beyond that between two tags. `d` keeps four,
 * to tell a floor at 93.9998 from one at 94.
 */
const keyOf = ({ normal, d }: Plane): string => `${formatVector(normal, 3)} ${fixed(d, 4)}`;

function append<Row>(list: Rows<Row>, row: Row): void {
  if (list.total++ < MOST_ROWS) list.rows.push(row);
}

function tallyIn<Row>(rows: Map<string, Row>, key: string, create: () => Row): Row {
  const row = rows.get(key) ?? create();
  if (rows.size < MOST_ROWS) rows.set(key, row);
  return row;
}

export function createCollisionTally(): {
  push(events: readonly WorldEvent[]): void;
  summary(): CollisionSummary;
} {
  const tags = new Map<string, TagHits>();
  const planes = new Map<string, PlaneCount>();
  const rises: Rows<Rise> = { rows: [], total: 0 };
  const writes: Rows<ContactWrite> = { rows: [], total: 0 };
  let query: EventOf<"query"> | undefined;

  const countOf = (plane: Plane, firstFrame: Frame) =>
    tallyIn(planes, keyOf(plane), () => ({ plane, firstFrame, writes: 0, resolves: 0 }));

  function countLine({ tag, fields, frame }: EventOf<"log">): void {
    tallyIn(tags, tag, () => {
      const name = fields.find(({ key }) => key === "function")?.value;
      return { tag, name: typeof name === "string" ? name : undefined, firstFrame: frame, hits: 0 };
    }).hits++;
  }

  function countResolve({
    frame,
    guid,
    tick,
    from,
    to,
    collisionNormal,
    contactPlane,
  }: EventOf<"resolve">): void {
    append(rises, {
      frame,
      guid,
      tick,
      z: to.z,
      gained: to.z - from.z,
      blocked: collisionNormal !== undefined,
    });
    if (contactPlane) countOf(contactPlane, frame).resolves++;
  }

  return {
    push(events) {
      for (const event of events) {
        if (event.type === "log") countLine(event);
        else if (event.type === "resolve") countResolve(event);
        else if (event.type === "query") query = event;
        else if (event.type === "contact") {
          countOf(event.plane, event.frame).writes++;
          append(writes, { contact: event, query });
        }
      }
    },
    summary: () => ({
      tags: [...tags.values()].sort((a, b) => b.hits - a.hits),
      planes: [...planes.values()].sort((a, b) => b.writes + b.resolves - (a.writes + a.resolves)),
      rises,
      writes,
    }),
  };
}

export async function summariseCollisions(recording: Pick<Recording, "read">): Promise<CollisionSummary> {
  const tally = createCollisionTally();
  for await (const events of recording.read({}, TYPES)) tally.push(events);
  return tally.summary();
}
