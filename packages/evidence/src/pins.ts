// A pin names a value by a dotted path, so that any later version can read it again. An entity's paths are
// those of the `state` command, then the names of the measures, then `last.` and a field of its newest events.
import {
  ENTITY_SLOTS,
  type Entity,
  EVENT_SCHEMAS,
  type EventType,
  entityState,
  eventToJson,
  formatId,
  type Guid,
  InputError,
  isMeasureName,
  itemState,
  MEASURES,
  type Provenance,
  playerGuidOf,
  shortestFloat32,
  shownPlaceOf,
  stringifyExact,
  valueAt,
  type World,
  type WorldEvent,
  worldPoint,
} from "@dreamscope/core";
import { GapError, type Recording } from "@dreamscope/recording";
import type { Pin, PinSubject, PinTarget } from "./link/link";
import type { ProbeSphere } from "./view";

type Reading = Pick<Pin, "value" | "provenance">;

export interface PinSource {
  readonly recording: Pick<Recording, "worldAt" | "frames" | "manifest">;
  /** Values that take geometry to work out, as a tree for paths to lead into. */
  probe(sphere: ProbeSphere): Promise<unknown>;
}

export interface PinVerdict {
  readonly pin: Pin;
  /** `remodelled`: a modelled value that differs, where the importer has changed since the pin was made. */
  readonly status: "holds" | "differs" | "remodelled" | "absent";
  readonly actual?: unknown;
  /** What the importer has since corrected there, if that is known. */
  readonly correction?: string;
}

/** Parts of a state that is itself unknown at some frames. They are then unknown too, not misspelled. */
const STATE_PART = /^((body|serverPosition)\.cell|leash\.armed|queue\.waypoints)$/;

/** JavaScript engines may differ in the last bits of an arc tangent. Neighbouring float32s differ by 1e-7. */
const ENGINE_TOLERANCE = 1e-12;

function reading(value: unknown, provenance?: Provenance): Reading | undefined {
  if (value === undefined) return undefined;
  const json = JSON.stringify(value, (_, part) =>
    typeof part === "number" && !Number.isFinite(part) ? String(part) : part,
  );
  return provenance ? { value: JSON.parse(json), provenance } : { value: JSON.parse(json) };
}

/** Reads `last.NAME.FIELD` from the events by name. A field that such an event may have, and lacks, is unknown. */
function readNewest(
  events: object,
  path: string,
  types: Record<string, EventType> = {},
): Reading | undefined {
  const [prefix, name = "", ...field] = path.split(".");
  if (prefix !== "last") return undefined;
  const found = valueAt(events, name);
  const event = typeof found === "object" ? (found as WorldEvent) : undefined;
  const json = event && eventToJson(event);
  const type = event?.type ?? (valueAt(types, name) as EventType | undefined);
  const [member = ""] = field;
  const lacks =
    type && Object.hasOwn(EVENT_SCHEMAS[type].shape, member) && valueAt(json, member) === undefined;
  return lacks
    ? reading(null)
    : reading(field.length > 0 ? valueAt(json, field.join(".")) : json, event?.provenance);
}

function readEntity(entity: Entity, world: World, path: string): Reading | undefined {
  const state = entityState(entity, world);
  const stated = reading(
    valueAt(state, path),
    valueAt(state.provenance, path.replace(/\..*/s, "")) as Provenance,
  );
  if (stated) return stated;
  if (isMeasureName(path)) {
    const value = MEASURES[path].read(entity, world);
    const shortest = value !== undefined && Math.fround(value) === value ? shortestFloat32(value) : value;
    return reading(shortest ?? null, MEASURES[path].origin(entity)?.provenance);
  }
  if (STATE_PART.test(path)) return reading(null);
  const place = shownPlaceOf(entity);
  const derived = valueAt({ worldPosition: place && worldPoint(place) }, path);
  return (
    reading(derived, MEASURES.distance.origin(entity)?.provenance) ?? readNewest(entity, path, ENTITY_SLOTS)
  );
}

function readItem(guid: Guid, world: World, path: string): Reading | undefined {
  const inventory = world.items.get(guid);
  const stated = inventory && reading(valueAt(itemState(inventory), path), inventory.provenance);
  return stated ?? readNewest({ inventory, move: world.moves.get(guid) }, path);
}

function readWorld(world: World, path: string): Reading | undefined {
  const player = playerGuidOf(world);
  if (path === "player") return reading(player ? formatId(player) : null, world.newest.player?.provenance);
  const queries = [...world.queries].map(([cell, query]) => [`query:${formatId(cell)}`, query]);
  return readNewest({ ...world.newest, ...Object.fromEntries(queries) }, path);
}

export const holdsFrame = ({ frames, manifest }: PinSource["recording"], frame: number): boolean =>
  frame >= (manifest.excerpt?.from ?? 0) && frame < Math.max(frames, 1);

async function read(
  source: PinSource,
  { frame, event, subject, path }: PinTarget,
): Promise<Reading | undefined> {
  if (subject.kind === "probe") return reading(valueAt(await source.probe(subject.sphere), path));
  if (!holdsFrame(source.recording, frame)) return undefined;
  const world = await source.recording.worldAt(frame, event);
  if (subject.kind === "world") return readWorld(world, path);
  if (subject.kind === "item") return readItem(subject.guid, world, path);
  const entity = world.entities.get(subject.guid);
  return entity && readEntity(entity, world, path);
}

export function describeSubject(subject: PinSubject): string {
  if (subject.kind === "world") return "the world";
  if (subject.kind !== "probe") return formatId(subject.guid);
  const { centre, radius, airborne, landblock } = subject.sphere;
  const where = landblock === undefined ? "" : ` in ${formatId(landblock, 4)}`;
  return `the probe at (${centre.x}, ${centre.y}, ${centre.z})${where}, radius ${radius}${airborne ? ", airborne" : ""}`;
}

export async function takePin(source: PinSource, target: PinTarget): Promise<Pin> {
  const taken = await read(source, target);
  if (taken) return { ...target, ...taken };
  throw new InputError(
    `${describeSubject(target.subject)} has no value ${JSON.stringify(target.path)} at frame ${target.frame}`,
  );
}

/** A newer importer may read from the file what an older one had to model. */
const isNowRecorded = (pinned: unknown, now: unknown): boolean => pinned === "modelled" && now === "recorded";

/**
 * The tolerance follows `b`, the value that was read: a claim could be infinite, and so near to anything.
 * `mayGrow` lets an object in `b` have further members, as an event has when its importer reads more.
 */
function sameValue(a: unknown, b: unknown, mayGrow: boolean): boolean {
  if (typeof a === "number" && typeof b === "number")
    return Math.abs(a - b) <= ENGINE_TOLERANCE * Math.abs(b);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const members = Object.entries(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    (members.length === Object.keys(b).length || (mayGrow && !Array.isArray(a) && members.length > 0)) &&
    members.every(
      ([key, member]) =>
        sameValue(member, valueAt(b, key), mayGrow) ||
        (mayGrow && key === "provenance" && isNowRecorded(member, valueAt(b, key))),
    )
  );
}

/** A modelled delta's number only counts the deltas that its importer made before it. */
function withoutOwnNumbering(value: unknown): unknown {
  if (valueAt(value, "provenance") !== "modelled") return value;
  const { sequence: _, ...rest } = value as Record<string, unknown>;
  return rest;
}

/** Recomputes the pin. What it claims of its own provenance must be true as well. */
export async function checkPin(source: PinSource, pin: Pin, importerChanged = false): Promise<PinVerdict> {
  const now = await read(source, pin).catch((error) => {
    if (error instanceof GapError) return undefined;
    throw error;
  });
  const modelled = (now?.provenance ?? pin.provenance) === "modelled";
  const sameOrigin =
    (pin.provenance ?? now?.provenance) === now?.provenance ||
    (importerChanged && (pin.value === null || isNowRecorded(pin.provenance, now?.provenance)));
  const claim = importerChanged ? withoutOwnNumbering(pin.value) : pin.value;
  if (now && sameOrigin && sameValue(claim, now.value, importerChanged)) {
    return { pin, status: "holds", actual: now.value };
  }
  if (importerChanged && modelled) return { pin, status: "remodelled", actual: now?.value };
  return now ? { pin, status: "differs", actual: now.value } : { pin, status: "absent" };
}

export const formatPinValue = (value: unknown): string =>
  value === null || value === undefined
    ? "unknown"
    : typeof value === "string"
      ? value
      : stringifyExact(value);

export function describeVerdict({ pin, status, actual, correction }: PinVerdict): string {
  const what = `${pin.path} of ${describeSubject(pin.subject)}`;
  const [pinned, now] = [formatPinValue(pin.value), formatPinValue(actual)];
  const verdict = {
    holds: `${what} is ${pinned}`,
    differs:
      pinned === now ? `${what} is not ${pin.provenance}` : `${what} was pinned as ${pinned}, but is ${now}`,
    remodelled: `${what} is modelled, and changed with the importer from ${pinned} to ${now}`,
    absent: `${what} was pinned as ${pinned}, but the data has no such value at frame ${pin.frame}`,
  }[status];
  return correction ? `${verdict} (${correction})` : verdict;
}

/** The same for two pins on one value at one moment. */
export const pinKey = ({ frame, event, subject, path }: PinTarget): string =>
  JSON.stringify([
    subject.kind === "probe" ? [] : [frame, event],
    subject.kind,
    describeSubject(subject),
    path,
  ]);
