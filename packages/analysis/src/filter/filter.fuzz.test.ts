import { applyEvent, createWorld, isDelta, type WorldEvent, worldFrom } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { recordingOf } from "../testing/recordings";
import { completeFilter, FILTER_KEYS } from "./completion";
import { parseFilter, requireFilter } from "./filter";
import { filterEvents } from "./filter-events";

const EVENTS = [...simulate("jump-and-land", { seconds: 2 }).events];
const world = worldFrom(EVENTS);
const samples = [...new Map(EVENTS.map((event) => [event.type, event])).values()];
const recording = await recordingOf(EVENTS);

/** Parsing is cheap, so it gets many runs for each that the suite asks for. */
const manyRuns = { numRuns: 50 * (fc.readConfigureGlobal().numRuns ?? 1) };

const key = fc.constantFrom(...FILTER_KEYS.map(({ name }) => name), "field.cur", "constructor", "__proto__");
const operator = fc.constantFrom(":", "=", "==", "!=", "<", "<=", ">", ">=", ":>");
const value = fc.oneof(
  fc.constantFrom("far", "*", "true", "0x5000000A", "3..", "..", "1,2", '"a b"', "1e999", "toString", "''"),
  fc.double().map(String),
);
const part = fc.oneof(
  key,
  value,
  fc.tuple(key, operator, value).map((parts) => ` ${parts.join("")} `),
  fc.constantFrom(..." ():<>=!-|&,\"'*\\\n", " OR ", " not ", " AND "),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const anyText = fc.array(part, { maxLength: 8 }).map((parts) => parts.join(""));

describe("any text", () => {
  it("gives a filter that runs, or a mistake that lies within the text", () => {
    const outcomes = new Set<boolean>();
    fc.assert(
      fc.property(anyText, (text) => {
        const parsed = parseFilter(text);
        outcomes.add(parsed.ok);
        if (!parsed.ok) {
          const { start, end, message } = parsed.error;
          return start >= 0 && start < end && end <= text.length && message !== "";
        }
        const { matchesEvent, matchesEntity, matchesDelta } = parsed.filter;
        return [
          ...samples.map((event) => matchesEvent(event, world)),
          ...samples.filter(isDelta).map((delta) => matchesDelta(delta, world)),
          ...[...world.entities.values()].map((entity) => matchesEntity(entity, world)),
        ].every((answer) => typeof answer === "boolean");
      }),
      manyRuns,
    );
    expect(outcomes.size).toBe(2);
  });

  it("completes only the word before the caret", () =>
    fc.assert(
      fc.property(anyText, fc.nat(), (text, at) => {
        const caret = at % (text.length + 1);
        return completeFilter(text, caret).every(({ start }) => start >= 0 && start <= caret);
      }),
      manyRuns,
    ));

  it("is found as written, once it is quoted", () =>
    fc.assert(
      fc.property(anyText, (name) => {
        const { matchesEvent } = requireFilter(`name="${name.replace(/["\\]/g, "\\$&")}"`);
        const named = (text: string) => ({ ...EVENTS[0], type: "identity", name: text }) as WorldEvent;
        return matchesEvent(named(name), createWorld()) && !matchesEvent(named(`${name}!`), createWorld());
      }),
      manyRuns,
    ));
});

describe("any well-formed filter", () => {
  const term = fc.oneof(
    fc.tuple(operator, fc.integer({ min: -1, max: 62 })).map(([is, frame]) => `frame${is}${frame}`),
    fc.constantFrom("frame:20..46", "frame:1,38", "frame:*", "type:queue", "type:route,body", "type!=body"),
    fc.constantFrom("kind:player", "queue.depth>0", "arm:interpolate", "updated"),
  );
  const { filter } = fc.letrec<{ filter: string }>((tie) => ({
    filter: fc.oneof(
      { maxDepth: 3 },
      term,
      tie("filter").map((inner) => `-(${inner})`),
      fc.tuple(tie("filter"), fc.constantFrom(" ", " OR "), tie("filter")).map((parts) => parts.join("")),
    ),
  }));

  async function found(text: string) {
    const all: WorldEvent[] = [];
    for await (const batch of filterEvents(recording, requireFilter(text))) all.push(...batch);
    return all.map(({ frame, type }) => `${frame} ${type}`);
  }

  it("finds what a look at every event finds, whatever it skips unread, and its negation the rest", () =>
    fc.assert(
      fc.asyncProperty(filter, async (text) => {
        const [{ matchesEvent }, played] = [requireFilter(text), createWorld()];
        const plain = EVENTS.filter((event) => {
          applyEvent(played, event);
          return matchesEvent(event, played);
        });
        expect(await found(text)).toEqual(plain.map(({ frame, type }) => `${frame} ${type}`));
        expect(await found(`-(${text})`)).toHaveLength(EVENTS.length - plain.length);
      }),
    ));
});
