import {
  type Delta,
  type Entity,
  EVENT_TYPES,
  type EventOf,
  type EventType,
  type FrameRange,
  guidOf,
  InputError,
  LIMITS,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import type { Finding } from "../checks/report";
import { didYouMean } from "../did-you-mean";
import { numericValues } from "./grouped-digits";
import { KEYS, type Key, keyNamed, LOG_FIELD_PREFIX } from "./keys";
import { entitySubject, type FilteredDivergence, type Subject, subjectTexts } from "./subject";
import { type Expression, FilterMistake, parseExpression, type Term } from "./syntax";
import { namesMeant, readBounds, textTest, valueTest } from "./values";

export interface Filter {
  /** `world` includes the event. */
  matchesEvent(event: WorldEvent, world: World): boolean;
  /** `world` is as the delta's frame left it. The delta counts as having the arm of that frame's packet. */
  matchesDelta(delta: Delta, world: World): boolean;
  matchesEntity(entity: Entity, world: World): boolean;
  matchesItem(item: EventOf<"inventory">, world: World): boolean;
  matchesFinding(finding: Finding, world: World): boolean;
  /** `world` is as the frame left it. Keys read the events of both runs. */
  matchesDivergence(divergence: FilteredDivergence, world: World): boolean;
  /** No event outside these frames and types matches, so a reader may skip the rest. */
  readonly range?: Partial<FrameRange>;
  readonly types?: readonly EventType[];
  /** False when `matchesEvent` gives the same answer with an empty world. */
  readonly needsWorld: boolean;
}

export interface FilterError {
  readonly message: string;
  readonly start: number;
  readonly end: number;
}

export type ParsedFilter = { ok: true; filter: Filter } | { ok: false; error: FilterError };

type Test = (subject: Subject) => boolean;

function keyOf({ key }: Term): Key {
  const found = keyNamed(key.text);
  if (found) return found;
  const near = didYouMean(
    key.text,
    KEYS.map(({ name }) => name),
  );
  const otherwise = ` For a log's own field, write "${LOG_FIELD_PREFIX}${key.text}".`;
  throw new FilterMistake(`"${key.text}" is not a key.${near || otherwise}`, key);
}

function compileTerm(term: Term): Test {
  const { read, type } = keyOf(term);
  const { operator } = term;
  const tests = term.values.map((word) => valueTest(type, operator === "!=" ? "=" : operator, word));
  const isKnown = (value: unknown): boolean => value !== undefined && value !== null;
  const holds = (value: unknown): boolean => isKnown(value) && tests.some((test) => test(value));
  if (operator !== "!=") return (subject) => read(subject).some(holds);
  return (subject) => {
    const values = read(subject);
    return values.some(isKnown) && !values.some(holds);
  };
}

const EVENT_PICKING_KEYS = new Set(["type", "arm", "edge", "tag"]);

/** Whether it says which events are wanted, and not only whose or when. */
function picksEvents(expression: Expression): boolean {
  if (expression.kind === "all") return expression.of.some(picksEvents);
  if (expression.kind === "any") return expression.of.every(picksEvents);
  if (expression.kind !== "term" || expression.operator === "!=") return false;
  const { name, group } = keyOf(expression);
  return group === "field" || EVENT_PICKING_KEYS.has(name);
}

/**
 * `route.jump>3` is about routes, and not about each later event of the entity. Where nothing else picks the events,
 * such a term does. A packet's route comes last, and so can read the rest of the packet.
 */
function momentTest(parts: readonly Expression[]): Test | undefined {
  const all = parts.flatMap((part) => (part.kind === "term" && keyOf(part).momentary) || []);
  const slots = all.includes("route") ? ["route" as const] : all;
  if (slots.length === 0) return undefined;
  return ({ owns, entity }) => !owns || slots.some((slot) => owns(entity?.[slot]));
}

function compileAll(parts: readonly Expression[], picked: boolean): Test {
  const isPicked = picked || parts.some(picksEvents);
  const moment = isPicked ? undefined : momentTest(parts);
  const tests = parts.map((part) =>
    part.kind === "term" ? compileTerm(part) : compile(part, isPicked || !!moment),
  );
  if (moment) tests.unshift(moment);
  return (subject) => tests.every((test) => test(subject));
}

function compile(expression: Expression, picked = false): Test {
  switch (expression.kind) {
    case "term":
      return compileAll([expression], picked);
    case "all":
      return compileAll(expression.of, picked);
    case "text": {
      const contains = textTest(":", expression.word.text);
      return (subject) => subjectTexts(subject).some(contains);
    }
    case "not": {
      const test = compile(expression.of, picked);
      return (subject) => !test(subject);
    }
    case "any": {
      const tests = expression.of.map((part) => compile(part, picked));
      return (subject) => tests.some((test) => test(subject));
    }
  }
}

/** Reads the commas in each number as the screen prints them. */
function withWholeNumbers(expression: Expression, frames: number): Expression {
  if (expression.kind === "text") return expression;
  if (expression.kind === "not") return { kind: "not", of: withWholeNumbers(expression.of, frames) };
  if (expression.kind !== "term")
    return { ...expression, of: expression.of.map((part) => withWholeNumbers(part, frames)) };
  const { name, type } = keyOf(expression);
  if (type !== "number" && type !== "any") return expression;
  return { ...expression, values: numericValues(expression, name === "frame" ? frames : undefined) };
}

function needsWorld(expression: Expression): boolean {
  if (expression.kind === "term") return keyOf(expression).needsWorld;
  if (expression.kind === "text") return true;
  return expression.kind === "not" ? needsWorld(expression.of) : expression.of.some(needsWorld);
}

/** The terms on a key that every match must meet. */
function requiredTerms(expression: Expression, name: string): Term[] {
  if (expression.kind === "all") return expression.of.flatMap((part) => requiredTerms(part, name));
  if (expression.kind !== "term" || expression.operator === "!=") return [];
  const narrows = keyOf(expression).name === name && expression.values.every(({ text }) => text !== "*");
  return narrows ? [expression] : [];
}

function frameRange(expression: Expression): Partial<FrameRange> | undefined {
  let [from, to] = [0, Number.POSITIVE_INFINITY];
  for (const { operator, values } of requiredTerms(expression, "frame")) {
    const bounds = values.flatMap((word) => readBounds(word.text) ?? []).sort((a, b) => a - b);
    if (!operator.startsWith("<")) from = Math.max(from, Math.ceil(bounds[0] ?? from));
    if (!operator.startsWith(">")) to = Math.min(to, Math.floor(bounds.at(-1) ?? to));
  }
  if (Number.isFinite(to)) return { from, to };
  return from > 0 ? { from } : undefined;
}

function eventTypes(expression: Expression): EventType[] | undefined {
  const [term] = requiredTerms(expression, "type");
  return term?.values.flatMap((word) => namesMeant(word, EVENT_TYPES) as EventType[]);
}

function eventSubject(
  event: WorldEvent,
  world: World,
  route?: Subject["route"],
  owns?: Subject["owns"],
): Subject {
  const guid = guidOf(event);
  return { world, guid, entity: guid && world.entities.get(guid), events: [event], route, owns };
}

function toFilter(expression: Expression): Filter {
  const test = compile(expression);
  return {
    matchesEvent: (event, world) =>
      test(
        eventSubject(event, world, event.type === "route" ? event : undefined, (newest) => newest === event),
      ),
    matchesDelta: (delta, world) => {
      const route = world.entities.get(delta.guid)?.route;
      const owns = (newest?: WorldEvent): boolean => newest?.frame === delta.frame;
      return test(eventSubject(delta, world, owns(route) ? route : undefined, owns));
    },
    matchesEntity: (entity, world) => test(entitySubject(entity, world)),
    matchesItem: (item, world) => test(eventSubject(item, world)),
    matchesFinding: (finding, world) => {
      const guid = finding.guid ?? undefined;
      const entity = guid && world.entities.get(guid);
      return test({ world, guid, entity, route: entity?.route, events: [], finding });
    },
    matchesDivergence: (divergence, world) => {
      const guid = divergence.guid ?? undefined;
      const events = [...divergence.eventsA, ...divergence.eventsB];
      return test({ world, guid, entity: guid && world.entities.get(guid), events, divergence });
    },
    range: frameRange(expression),
    types: eventTypes(expression),
    needsWorld: needsWorld(expression),
  };
}

/** An empty filter matches everything. The recording's `frames` decide whether `frame:100,200` is one frame or two. */
export function parseFilter(text: string, frames: number = LIMITS.frames.most): ParsedFilter {
  try {
    return { ok: true, filter: toFilter(withWholeNumbers(parseExpression(text), frames)) };
  } catch (error) {
    if (!(error instanceof FilterMistake)) throw error;
    return { ok: false, error: { message: error.message, start: error.span.start, end: error.span.end } };
  }
}

/** For a terminal or a file: a mistake is an `InputError` that shows the filter with the place underlined. */
export function requireFilter(text: string, where?: InputError["where"], frames?: number): Filter {
  const parsed = parseFilter(text, frames);
  if (parsed.ok) return parsed.filter;
  const { message, start, end } = parsed.error;
  const underline = " ".repeat(start) + "^".repeat(Math.max(1, end - start));
  throw new InputError(`${message}\n  ${text.replace(/\s/g, " ")}\n  ${underline}`, where);
}
