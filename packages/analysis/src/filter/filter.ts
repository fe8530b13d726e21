import {
  type Delta,
  type Entity,
  EVENT_TYPES,
  type EventOf,
  type EventType,
  type FrameRange,
  guidOf,
  InputError,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import type { Finding } from "../checks/report";
import { didYouMean } from "../did-you-mean";
import { KEYS, type Key, keyNamed, LOG_FIELD_PREFIX } from "./keys";
import { entitySubject, type Subject, subjectTexts } from "./subject";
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

function compile(expression: Expression): Test {
  switch (expression.kind) {
    case "term":
      return compileTerm(expression);
    case "text": {
      const contains = textTest(":", expression.word.text);
      return (subject) => subjectTexts(subject).some(contains);
    }
    case "not": {
      const test = compile(expression.of);
      return (subject) => !test(subject);
    }
    default: {
      const tests = expression.of.map(compile);
      if (expression.kind === "any") return (subject) => tests.some((test) => test(subject));
      return (subject) => tests.every((test) => test(subject));
    }
  }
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

function eventSubject(event: WorldEvent, world: World, route?: Subject["route"]): Subject {
  const guid = guidOf(event);
  return { world, guid, entity: guid && world.entities.get(guid), events: [event], route };
}

function toFilter(expression: Expression): Filter {
  const test = compile(expression);
  return {
    matchesEvent: (event, world) =>
      test(eventSubject(event, world, event.type === "route" ? event : undefined)),
    matchesDelta: (delta, world) => {
      const route = world.entities.get(delta.guid)?.route;
      return test(eventSubject(delta, world, route?.frame === delta.frame ? route : undefined));
    },
    matchesEntity: (entity, world) => test(entitySubject(entity, world)),
    matchesItem: (item, world) => test(eventSubject(item, world)),
    matchesFinding: (finding, world) => {
      const guid = finding.guid ?? undefined;
      const entity = guid && world.entities.get(guid);
      return test({ world, guid, entity, route: entity?.route, events: [], finding });
    },
    range: frameRange(expression),
    types: eventTypes(expression),
    needsWorld: needsWorld(expression),
  };
}

/** An empty filter matches everything. */
export function parseFilter(text: string): ParsedFilter {
  try {
    return { ok: true, filter: toFilter(parseExpression(text)) };
  } catch (error) {
    if (!(error instanceof FilterMistake)) throw error;
    return { ok: false, error: { message: error.message, start: error.span.start, end: error.span.end } };
  }
}

/** For a terminal or a file: a mistake is an `InputError` that shows the filter with the place underlined. */
export function requireFilter(text: string, where?: InputError["where"]): Filter {
  const parsed = parseFilter(text);
  if (parsed.ok) return parsed.filter;
  const { message, start, end } = parsed.error;
  const underline = " ".repeat(start) + "^".repeat(Math.max(1, end - start));
  throw new InputError(`${message}\n  ${text.replace(/\s/g, " ")}\n  ${underline}`, where);
}
