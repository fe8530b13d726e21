import {
  ARMS,
  type CellId,
  ENTITY_EDGES,
  ENTITY_SLOTS,
  EVENT_TYPES,
  type EventType,
  INVENTORY_EDGES,
  kindOf,
  landblockOf,
  MEASURES,
  PROVENANCES,
  type Slot,
  shownPlaceOf,
  type WorldEvent,
} from "@dreamscope/core";
import { allEventPaths, pathsOf, valuesAt } from "./event-paths";
import { type Subject, subjectName } from "./subject";
import type { ValueType } from "./values";

export interface Key {
  readonly name: string;
  readonly group: "common" | "measure" | "field" | "state";
  readonly about: string;
  readonly type: ValueType;
  /** Whether it reads more than the event itself. */
  readonly needsWorld: boolean;
  /** Set where the value belongs to one packet or tick, and is no lasting state: the slot that holds its event. */
  readonly momentary?: Slot;
  /** The subject's values. A condition holds if it holds for any of them. */
  read(subject: Subject): readonly unknown[];
}

const EVENT_PATHS = allEventPaths();
export const LOG_FIELD_PREFIX = "field.";

function own(...paths: string[]): Key["read"] {
  const steps = paths.map((path) => path.split("."));
  return ({ events }) => steps.flatMap((path) => valuesAt(events, path));
}

function logField(event: WorldEvent, name: string): unknown[] {
  if (!("fields" in event)) return [];
  const wanted = name.toLowerCase();
  return event.fields.flatMap(({ key, value }) => {
    const lowerKey = key.toLowerCase();
    if (lowerKey === wanted) return value;
    if (!Array.isArray(value) || wanted.slice(0, -2) !== lowerKey) return [];
    return value[[".x", ".y", ".z"].indexOf(wanted.slice(-2))];
  });
}

const ownCells = own("cell", "place.cell", "to.cell", "from.cell", "anchor.cell", "presentedCell");
const ownNames = own("name");
const ownKinds = own("kind");
const ownTicks = own("tick");

function cellsOf(subject: Subject): readonly unknown[] {
  const { entity, events } = subject;
  return entity && events.length !== 1
    ? [shownPlaceOf(entity)?.cell ?? entity.delta?.cell]
    : ownCells(subject);
}

const landblocksOf: Key["read"] = (s) =>
  cellsOf(s).map((cell) => (typeof cell === "number" ? landblockOf(cell as CellId) : undefined));
const framesOf: Key["read"] = (s) =>
  s.divergence ? [s.divergence.frame] : (s.finding?.occurrences ?? s.events).map(({ frame }) => frame);
const ownArms = own("arm");
const armsOf: Key["read"] = (s) => (s.divergence ? ownArms(s) : [s.route?.arm]);
const ticksOf: Key["read"] = (s) => [...ownTicks(s), ...s.events.flatMap((e) => logField(e, "tick"))];
const kindsOf: Key["read"] = (s) => [s.guid && kindOf(s.entity ?? { guid: s.guid }), ...ownKinds(s)];
const statusOf: Key["read"] = (s) => [s.finding && (s.finding.accepted ? "accepted" : "failed")];

const EDGES = EVENT_PATHS.get("edge") ?? [...ENTITY_EDGES, ...INVENTORY_EDGES];

const COMMON: [name: string, about: string, type: ValueType, read: Key["read"]][] = [
  ["arm", "The arm that a packet took", ARMS, armsOf],
  ["guid", "The entity or item", "id", (s) => [s.guid]],
  ["name", "Its name, or a message's", "text", (s) => [subjectName(s), ...ownNames(s)]],
  ["kind", "What the entity, motion or marker is", EVENT_PATHS.get("kind") ?? [], kindsOf],
  ["frame", "The frame, from 0", "number", framesOf],
  ["time", "Seconds from the first record", "number", own("time")],
  ["tick", "The source's own tick", "number", ticksOf],
  ["type", "The type of event", EVENT_TYPES, own("type")],
  ["edge", "The edge of a delta", EDGES, own("edge")],
  ["cell", "A cell that it names or stands in", "id", cellsOf],
  ["landblock", "The first four digits of that cell", "id", landblocksOf],
  ["opcode", "A message's opcode, inner or outer", "id", own("opcode", "outerOpcode")],
  ["tag", "The tag of a log line", "text", own("tag")],
  ["provenance", "Where the value comes from", PROVENANCES, own("provenance")],
  ["check", "The check behind a finding", "text", (s) => [s.finding?.check]],
  ["status", "Whether a finding fails", ["failed", "accepted"], statusOf],
  ["path", "What differs between two runs", "path", (s) => [s.divergence?.path]],
];
const READ_THE_WORLD = new Set(["name", "kind"]);

const commonKeys = COMMON.map(([name, about, type, read]): Key => {
  return { name, group: "common", about, type, read, needsWorld: READ_THE_WORLD.has(name) };
});

/** By the first part of a key's name. */
const MOMENTARY_SLOTS = new Map<string, Slot>([
  ["position", "accepted"],
  ["route", "route"],
  ["vector", "vector"],
  ["command", "command"],
  ["step", "step"],
  ["resolve", "resolve"],
]);

const measureKeys = Object.entries(MEASURES).map(([name, { label, unit, read }]): Key => {
  const about = unit ? `${label} (${unit})` : label;
  const values: Key["read"] = ({ entity, world }) => [entity && read(entity, world)];
  const momentary = MOMENTARY_SLOTS.get(name.replace(/\..*/, ""));
  return { name, group: "measure", about, type: "number", needsWorld: true, momentary, read: values };
});

const fieldKeys = [...EVENT_PATHS].map(([name, type]): Key => {
  return { name, group: "field", about: "A field of the event", type, needsWorld: false, read: own(name) };
});

/** A key is named for the type of event, so `position` means the accepted one. */
const SLOTS = (Object.entries(ENTITY_SLOTS) as [Slot, EventType][]).filter(([slot]) => slot !== "refused");

const stateKeys = SLOTS.flatMap(([slot, eventType]) =>
  pathsOf(eventType).map(([path, type]): Key => {
    const steps = path.split(".");
    const read: Key["read"] = ({ entity }) => valuesAt(entity?.[slot], steps);
    const about = `From the entity's newest ${eventType} event`;
    const momentary = MOMENTARY_SLOTS.get(eventType);
    return { name: `${eventType}.${path}`, group: "state", about, type, needsWorld: true, momentary, read };
  }),
);

const BY_NAME = new Map<string, Key>();
for (const key of [...commonKeys, ...measureKeys, ...fieldKeys, ...stateKeys]) {
  if (!BY_NAME.has(key.name.toLowerCase())) BY_NAME.set(key.name.toLowerCase(), key);
}

export const KEYS: readonly Key[] = [...BY_NAME.values()];

export function keyNamed(name: string): Key | undefined {
  const field = /^fields?\.(.+)/is.exec(name)?.[1];
  if (field === undefined) return BY_NAME.get(name.toLowerCase());
  const read: Key["read"] = ({ events }) => events.flatMap((event) => logField(event, field));
  return { name, group: "field", about: "A log's own field", type: "any", needsWorld: false, read };
}
