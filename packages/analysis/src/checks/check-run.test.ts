import { createWorld, type Draft, toFrame, toGuid, worldFrom } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { at, checkEvents, runCheck } from "../testing/check-events";
import { bodyAt, DRUDGE, RUNNER, spot } from "../testing/recordings";
import type { Check } from "./check";
import { createCheckRun } from "./check-run";
import { FIRST_FEW, MOST_GROUPS } from "./finding-groups";
import { CHECKS } from "./index";
import { parseRegister } from "./register-file";

/** Borrows a real ID, as a register may only name real checks. It fires on a body above 100 m. */
const tooHigh: Check = {
  id: "symptom/z-pop",
  contract: "Bodies stay low.",
  needs: "bodies",
  layer: "trails",
  watch: (context) => ({
    body({ frame, guid, place }) {
      context.judged();
      const divergence = place.z === 187 ? "AP-87" : undefined;
      if (place.z > 100) context.report({ frame, guid, message: `at ${place.z}`, divergence });
    },
  }),
};

const high = (guid = RUNNER, z = 120): Draft => bodyAt(guid, spot(1, 1, z));
const low = bodyAt(RUNNER, spot(1));

describe("a check's status", () => {
  it("is passed, with its cases, when it judged something and found nothing", () => {
    expect(runCheck(tooHigh, at(0, low, low))).toMatchObject({ status: "passed", cases: 2, lacks: null });
  });

  it("is not checked, with what is lacking, when it judged nothing", () => {
    expect(runCheck(tooHigh, [])).toMatchObject({
      status: "not-checked",
      lacks: "The recording has no bodies.",
    });
  });

  it("never rests on modelled values", () => {
    expect(runCheck(tooHigh, at(0, { ...high(), provenance: "simulated" })).status).toBe("failed");
    const modelled = runCheck(tooHigh, at(0, { ...high(), provenance: "modelled" }));
    expect(modelled).toMatchObject({ status: "not-checked", findings: [] });
    expect(modelled.lacks).toContain("Modelled values are not judged");
  });

  it("is not passed after it threw, and the others go on", () => {
    const broken: Check = {
      ...tooHigh,
      id: "broken",
      watch: (context) => ({
        body({ frame }) {
          context.judged();
          if (frame > 0) throw new Error("no such thing");
        },
      }),
    };
    const run = createCheckRun({ checks: [broken, tooHigh] });
    run.push([...at(0, low), ...at(1, high()), ...at(2, high())]);
    const { checks, findings } = run.finish();
    expect(checks[0]).toMatchObject({
      status: "not-checked",
      error: expect.stringMatching(/frame 1: no such thing/),
    });
    expect(findings).toMatchObject([{ check: tooHigh.id, count: 2 }]);
  });
});

describe("the run", () => {
  it("shows a handler the world before its event, and ends each frame once, however it is batched", () => {
    const seen: unknown[] = [];
    const spy: Check = {
      ...tooHigh,
      watch: ({ world }) => ({
        body: () => seen.push(world.entities.get(RUNNER)?.body?.place.z),
        frameEnd: (frame) => seen.push(`end ${frame}`),
        end: (frame, seconds) => seen.push(`last ${frame} at ${seconds}`),
      }),
    };
    const run = createCheckRun({ checks: [spy] });
    for (const event of [...at(0, low, high()), ...at(7, low)]) run.push([event]);
    run.finish(toFrame(59), 2);
    expect(seen).toEqual([undefined, 94, "end 0", 120, "end 7", "last 59 at 2"]);
  });

  it("groups repeats by entity, and names it", () => {
    const named: Draft = { type: "identity", guid: DRUDGE, name: "Drudge" };
    const { findings } = runCheck(tooHigh, [
      ...at(3, named, high(DRUDGE)),
      ...at(4, high()),
      ...at(9, high(DRUDGE, 130)),
    ]);
    expect(findings).toMatchObject([
      { guid: DRUDGE, name: "Drudge", frame: 3, lastFrame: 9, count: 2, message: "at 120", layer: "trails" },
      { guid: RUNNER, name: null, frame: 4, count: 1 },
    ]);
  });

  it("counts a flood of findings in full, and keeps a bounded number", () => {
    const crowd = Array.from({ length: 2 * MOST_GROUPS }, (_, index) => high(toGuid(index + 1)));
    const frames = 5 * FIRST_FEW;
    const { findings } = runCheck(
      tooHigh,
      Array.from({ length: frames }, (_, frame) => at(frame, ...crowd)).flat(),
    );
    expect(findings).toHaveLength(MOST_GROUPS + 1);
    const kept = findings.map(({ occurrences }) => occurrences.length);
    expect(Math.min(...kept)).toBe(FIRST_FEW);
    expect(kept.reduce((sum, each) => sum + each)).toBeLessThan((frames * crowd.length) / 5);
    expect(findings.reduce((sum, { count }) => sum + count, 0)).toBe(frames * crowd.length);
  });

  it("does not judge the world that it resumes from after a gap", () => {
    const run = createCheckRun({ checks: [tooHigh] });
    run.skip({ from: 5, to: 9 }, worldFrom(at(8, high(DRUDGE))));
    run.push(at(10, high()));
    expect(run.finish()).toMatchObject({
      checks: [{ cases: 1 }],
      findings: [{ frame: 10 }],
      gaps: [{ from: 5, to: 9 }],
    });
  });

  it("stops a check that needs the whole history at a gap", () => {
    const run = createCheckRun({ checks: [{ ...tooHigh, needsWholeHistory: true }] });
    run.skip({ from: 0, to: 9 }, createWorld());
    run.push(at(10, high()));
    expect(run.finish().checks).toMatchObject([
      { status: "not-checked", lacks: expect.stringContaining("damaged") },
    ]);
  });

  it("passes no check on an empty recording", () => {
    expect(new Set(CHECKS.map(({ id }) => id)).size).toBe(CHECKS.length);
    expect(new Set(checkEvents([]).checks.map(({ status }) => status))).toEqual(new Set(["not-checked"]));
  });
});

describe("the register", () => {
  const entry = { id: "X-1", checks: ["symptom/*"], entities: "kind:player", reason: "Players fly." };
  const under = (file: unknown, ...drafts: Draft[]) =>
    checkEvents(at(0, ...drafts), {
      checks: [tooHigh],
      register: parseRegister(JSON.stringify(file), "r.json"),
    });

  it("accepts a built-in divergence, which is still shown", () => {
    expect(runCheck(tooHigh, at(0, high(RUNNER, 187)))).toMatchObject({
      status: "passed",
      findings: [{ accepted: "AP-87" }],
    });
  });

  it("does not let an accepted case hide another of the same entity", () => {
    const { status, findings } = runCheck(tooHigh, at(0, high(RUNNER, 187), high()));
    expect([status, ...findings.map(({ accepted }) => accepted)]).toEqual(["failed", "AP-87", null]);
  });

  it("can turn the built-in entries off", () => {
    expect(under({ builtIn: false, divergences: [] }, high(RUNNER, 187)).checks[0]?.status).toBe("failed");
  });

  it("accepts only the entities that an entry names", () => {
    expect(under([entry], high(), high(DRUDGE)).findings.map(({ accepted }) => accepted)).toEqual([
      "X-1",
      null,
    ]);
    const byGuid = { ...entry, entities: ["0x80000412"] };
    expect(under([byGuid], high(), high(DRUDGE)).findings.map(({ accepted }) => accepted)).toEqual([
      null,
      "X-1",
    ]);
  });

  it("tells used entries from unused ones", () => {
    const { divergences } = under([{ ...entry, id: "X-0", checks: "wire/*" }, entry], high(), high());
    expect(divergences.slice(0, 2)).toMatchObject([
      { id: "X-0", matches: 0 },
      { id: "X-1", matches: 2 },
    ]);
  });

  it.each<[unknown, string]>([
    [
      [{ ...entry, checks: ["symptom/zpop"] }],
      'r.json, entry X-1: "symptom/zpop" is not a check. Did you mean "symptom/z-pop"?',
    ],
    [[{ ...entry, entities: "knid:player" }], 'Did you mean "kind"?'],
    [[{ ...entry, reason: undefined }], "divergences.0.reason: expected the reason"],
    [[{ ...entry, entity: "x" }], '"entity"'],
    [[entry, entry], 'two entries have the ID "X-1"'],
    [{}, "expected a list"],
  ])("refuses %j", (file, message) => {
    expect(() => under(file)).toThrow(message);
  });

  it("refuses what is not JSON, by name", () => {
    expect(() => parseRegister("{", "r.json")).toThrow("r.json: a register must be JSON");
  });
});
