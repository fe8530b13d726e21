import { readFileSync, writeFileSync } from "node:fs";
import { eventToJson } from "@dreamscope/core";
import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import { Ajv2020 } from "ajv/dist/2020";
import fc from "fast-check";
import { expect, it } from "vitest";
import { eventLogSchema } from "./json-schema";

const PUBLISHED = new URL("../../../../docs/event-log.schema.json", import.meta.url);
if (process.env.UPDATE_SCHEMA) writeFileSync(PUBLISHED, `${JSON.stringify(eventLogSchema(), null, 2)}\n`);

const published = JSON.parse(readFileSync(PUBLISHED, "utf8"));
const isValid = new Ajv2020().compile(published);

it("the published schema is current (run this test with UPDATE_SCHEMA=1 to rewrite it)", () => {
  expect(published).toEqual(eventLogSchema());
});

it("accepts a header, and every event that we write", () => {
  expect(isValid({ format: "dreamscope-event-log", version: 1, frameRate: null })).toBe(true);
  fc.assert(
    fc.property(anyEvent(), (event) => isValid(eventToJson(event)) === true),
    { numRuns: 300 },
  );
});

it("refuses what the importer refuses", () => {
  const leash = { type: "leash", frame: 3, guid: "0x80000001", armed: true };
  expect(isValid(leash)).toBe(true);
  for (const flaw of [{ armed: undefined }, { guid: "rat" }, { frame: -1 }, { type: "rope" }, { max: "far" }])
    expect(isValid({ ...leash, ...flaw })).toBe(false);
});
