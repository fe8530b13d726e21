// Which events are compared one by one, and on what. The fields come from each type's schema, so a new type or
// field is compared unless this file says otherwise.
import {
  ENVELOPE,
  EVENT_TYPES,
  type EventType,
  eventLayout,
  type Guid,
  headingOf,
  type Layout,
  type LayoutMember,
  type Rotation,
  valueAt,
  type WorldEvent,
} from "@dreamscope/core";
import type { Described } from "./difference";
import { ENTITY_FACETS } from "./facets";
import type { Matching } from "./pairing";
import {
  COUNT,
  EXACT,
  HEADING,
  ID,
  listOf,
  NUMBER,
  PLACE,
  PLANE,
  type Quantity,
  vectorIn,
} from "./quantities";

/** These sample a state, which two hosts may rightly write down at different rates. The facets compare them. */
export const SAMPLE_TYPES: ReadonlySet<string> = new Set<EventType>([
  "body",
  "step",
  "queue",
  "leash",
  "presence",
  "identity",
  "physics",
  "resolve",
]);

/** The traces, the mover's facets and the geometry have comparisons of their own. */
const COMPARED_ELSEWHERE: readonly EventType[] = [
  "entity",
  "inventory",
  "contact",
  "transit",
  "cell",
  "object",
  "placement",
];

/** A line's meaning is in the events that it became. Which polygons are printed is a setting of the log. */
const NEVER_COMPARED: readonly EventType[] = ["log", "polygon"];

/** What hosts number or name in their own way, and an arm's measured inputs, which follow from bodies and settings. */
const IGNORED_FIELDS: Partial<Record<EventType, readonly string[]>> = {
  route: [
    "playerDistance",
    "bodyToTarget",
    "farDistance",
    "snapDistance",
    "from",
    "to",
    "armModelled",
    "modelChoice",
  ],
  generation: ["generation"],
  marker: ["label"],
  lost: ["begunAt"],
  resend: ["begunAt"],
  request: ["number"],
  reference: ["since"],
  lifetime: ["playerDistance"],
  query: ["site"],
};

/** Fields that `state` has under another path. */
const STATE_PATHS: Readonly<Record<string, string>> = {
  "position.place": "serverPosition",
  "route.arm": "arm",
};

export interface EventField extends Described {
  /** B's ids are read as A has them. */
  read(event: WorldEvent, matching?: Matching): unknown;
}

const ROTATION: Quantity<Rotation> = {
  agree: (a, b, tolerance) => HEADING.agree(headingOf(a), headingOf(b), tolerance),
  show: (value) => HEADING.show(headingOf(value)),
  json: (value) => HEADING.json(headingOf(value)),
  gap: (a, b) => HEADING.gap?.(headingOf(a), headingOf(b)) ?? "",
};

/** A decoded message's own value, whose type only the value tells. */
const ANY: Quantity<unknown> = {
  agree: (a, b) => Object.is(a, b) || (Array.isArray(a) && String(a) === String(b)),
  show: String,
  json: (value) => value,
};

function structOf(members: readonly LayoutMember[]): Quantity<Record<string, unknown>> {
  const parts = members.map(({ name, layout }) => ({ name, quantity: quantityOf(layout, name) }));
  const known = (value: Record<string, unknown>) => parts.filter(({ name }) => value[name] !== undefined);
  return {
    agree: (a, b, tolerance) =>
      known(a).every(
        ({ name, quantity }) => b[name] === undefined || quantity.agree(a[name], b[name], tolerance),
      ),
    show: (value) =>
      known(value)
        .map(({ name, quantity }) => `${name} ${quantity.show(value[name])}`)
        .join(", "),
    json: (value) =>
      Object.fromEntries(known(value).map(({ name, quantity }) => [name, quantity.json(value[name])])),
  };
}

const SCALARS = {
  f32: NUMBER,
  f64: NUMBER,
  count: COUNT,
  i32: COUNT,
  id: ID,
  flag: EXACT,
  text: EXACT,
  enum: EXACT,
  value: ANY,
};

function quantityOf(layout: Layout, name: string): Quantity<unknown> {
  if (layout.kind === "list") return listOf(quantityOf(layout.of, name));
  if (layout.kind !== "struct") return SCALARS[layout.kind];
  const shapes: Record<string, Quantity<unknown>> = {
    "cell,x,y,z": PLACE,
    "x,y,z": vectorIn(name === "velocity" ? "m/s" : ""),
    "w,x,y,z": ROTATION,
    "normal,d": PLANE,
  };
  return shapes[layout.members.map((member) => member.name).join()] ?? structOf(layout.members);
}

function fieldOf(type: EventType, { name, layout }: LayoutMember): EventField {
  const path = STATE_PATHS[`${type}.${name}`] ?? `${type}.${name}`;
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return {
    path,
    label: ENTITY_FACETS.find((facet) => facet.path === path)?.label ?? `The ${type} event's ${words}`,
    quantity: quantityOf(layout, name),
    read(event, matching) {
      const value = valueAt(event, name);
      // A route without an arm says that none ran. Any other absent field is unknown.
      if (value === undefined) return path === "arm" ? "none" : undefined;
      return layout.kind === "id" ? (matching?.inA(value as Guid) ?? value) : value;
    },
  };
}

function fieldsOf(type: EventType): EventField[] {
  const ignored = new Set<string>([...ENVELOPE, "guid", ...(IGNORED_FIELDS[type] ?? [])]);
  return eventLayout(type)
    .filter(({ name }) => !ignored.has(name))
    .map((member) => fieldOf(type, member));
}

export const isCompared = (type: EventType): boolean => !NEVER_COMPARED.includes(type);

/** By the types whose events are compared one by one. */
export const EVENT_FIELDS: ReadonlyMap<EventType, readonly EventField[]> = new Map(
  EVENT_TYPES.filter(
    (type) => isCompared(type) && !SAMPLE_TYPES.has(type) && !COMPARED_ELSEWHERE.includes(type),
  ).map((type) => [type, fieldsOf(type)]),
);
