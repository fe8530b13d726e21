// Who and what is in a recording. It is built from events alone, and can go on from a stored copy of itself.
import {
  ENTITY_KINDS,
  type EntityKind,
  type EventOf,
  type EventType,
  enforceLimit,
  eventFromJson,
  eventToJson,
  type Frame,
  type Guid,
  isRestart,
  PROVENANCES,
  type Provenance,
  toFrame,
  toGuid,
  type WorldEvent,
} from "@dreamscope/core";
import { z } from "zod";

export interface Lifetime {
  from: Frame;
  /** The frame of its deletion; null while it lasts. */
  to: Frame | null;
  incarnation?: number;
}

export interface DirectoryEntity {
  guid: Guid;
  /** The last that it was given. */
  name?: string;
  kind?: EntityKind;
  placeholder: boolean;
  /** Its `position` and `resolve` events. */
  packets: number;
  lifetimes: Lifetime[];
}

export type Landmark = EventOf<"generation" | "portal" | "marker">;

export interface Directory {
  /** In the order in which they first appear. */
  entities: DirectoryEntity[];
  arms: Record<string, number>;
  types: Partial<Record<EventType, number>>;
  provenances: Provenance[];
  /** The first frame at which something has a place. */
  firstVisibleFrame: Frame | null;
  landmarks: Landmark[];
}

const frame = z.number().transform(toFrame);

export const storedDirectorySchema = z.object({
  entities: z.array(
    z.object({
      guid: z.number().transform(toGuid),
      name: z.string().optional(),
      kind: z.enum(ENTITY_KINDS).optional(),
      placeholder: z.boolean(),
      packets: z.number(),
      lifetimes: z.array(z.object({ from: frame, to: frame.nullable(), incarnation: z.number().optional() })),
    }),
  ),
  arms: z.record(z.string(), z.number()),
  provenances: z.array(z.enum(PROVENANCES)),
  firstVisibleFrame: frame.nullable(),
  landmarks: z.array(z.unknown()),
});
type StoredDirectory = z.output<typeof storedDirectorySchema>;

export class DirectoryBuilder {
  /** Roughly how many rows a stored copy has. */
  weight = 0;
  private readonly entities = new Map<Guid, DirectoryEntity>();
  /** By signed GUID, which a map finds several times faster. */
  private readonly lasting = new Map<number, Lifetime>();
  private readonly arms: Record<string, number>;
  private readonly provenances: Set<Provenance>;
  private readonly landmarks: Landmark[] = [];
  private firstVisibleFrame: Frame | null;
  private lastProvenance: Provenance | undefined;

  constructor(stored?: StoredDirectory) {
    for (const entity of stored?.entities ?? []) {
      this.entities.set(entity.guid, entity);
      const lifetime = entity.lifetimes.at(-1);
      if (lifetime?.to === null) this.lasting.set(entity.guid | 0, lifetime);
    }
    this.arms = stored?.arms ?? {};
    this.provenances = new Set(stored?.provenances);
    this.firstVisibleFrame = stored?.firstVisibleFrame ?? null;
    for (const json of stored?.landmarks ?? []) this.landmarks.push(eventFromJson(json) as Landmark);
  }

  add(event: WorldEvent): void {
    if (event.provenance !== this.lastProvenance) this.provenances.add(event.provenance);
    this.lastProvenance = event.provenance;
    switch (event.type) {
      case "step":
      case "queue":
      case "leash":
      case "presence":
      case "physics":
      case "motion":
      case "vector":
      case "command":
        this.meet(event.guid, event.frame);
        break;
      case "body":
        this.meet(event.guid, event.frame);
        this.firstVisibleFrame ??= event.frame;
        break;
      case "position":
      case "resolve":
        this.addPacket(event);
        break;
      case "route":
        this.meet(event.guid, event.frame);
        if (event.arm) this.arms[event.arm] = (this.arms[event.arm] ?? 0) + 1;
        break;
      case "identity":
        this.addIdentity(event);
        break;
      case "entity":
        this.addDelta(event);
        break;
      case "generation":
      case "portal":
      case "marker":
        this.landmarks.push(event);
        this.weight++;
        if (isRestart(event)) for (const guid of this.lasting.keys()) this.end(guid, event.frame);
        break;
    }
  }

  /** A copy that later events leave alone. */
  snapshot(): Omit<Directory, "types"> {
    return {
      entities: [...this.entities.values()].map((entity) => ({
        ...entity,
        lifetimes: entity.lifetimes.map((lifetime) => ({ ...lifetime })),
      })),
      arms: { ...this.arms },
      provenances: PROVENANCES.filter((provenance) => this.provenances.has(provenance)),
      firstVisibleFrame: this.firstVisibleFrame,
      landmarks: [...this.landmarks],
    };
  }

  stored(): StoredDirectory {
    return { ...this.snapshot(), landmarks: this.landmarks.map(eventToJson) };
  }

  /** As in the world, any event about an entity shows that it exists. */
  private meet(guid: Guid, from: Frame): Lifetime {
    const known = this.lasting.get(guid | 0);
    if (known) return known;
    const lifetime = { from, to: null, incarnation: undefined };
    this.entityOf(guid).lifetimes.push(lifetime);
    this.lasting.set(guid | 0, lifetime);
    this.weight++;
    return lifetime;
  }

  private entityOf(guid: Guid): DirectoryEntity {
    const known = this.entities.get(guid);
    if (known) return known;
    enforceLimit("entities", this.entities.size + 1);
    const entity = { guid, name: undefined, kind: undefined, placeholder: false, packets: 0, lifetimes: [] };
    this.entities.set(guid, entity);
    return entity;
  }

  private end(guid: number, frame: Frame): void {
    const lifetime = this.lasting.get(guid | 0);
    if (lifetime) lifetime.to = frame;
    this.lasting.delete(guid | 0);
  }

  private addPacket(event: EventOf<"position" | "resolve">): void {
    if (event.type === "resolve" || event.gate !== "Rejected") {
      this.meet(event.guid, event.frame);
      this.firstVisibleFrame ??= event.frame;
    }
    const entity = this.entities.get(event.guid);
    if (entity) entity.packets++;
  }

  private addIdentity(identity: EventOf<"identity">): void {
    const entity = this.entityOf(identity.guid);
    this.meet(identity.guid, identity.frame);
    entity.name = identity.name ?? entity.name;
    entity.kind = identity.kind ?? entity.kind;
    entity.placeholder = identity.placeholder !== undefined;
  }

  private addDelta({ guid, frame, edge, incarnation, place }: EventOf<"entity">): void {
    const same = (this.lasting.get(guid | 0)?.incarnation ?? incarnation) === incarnation;
    if (edge === "Deleted" ? same : !same) this.end(guid, frame);
    if (edge === "Deleted") return;
    this.meet(guid, frame).incarnation = incarnation;
    if (place) this.firstVisibleFrame ??= frame;
  }
}
