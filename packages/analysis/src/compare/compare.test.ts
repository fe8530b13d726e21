import { type Draft, toCellId, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { at } from "../testing/check-events";
import {
  bodyAt,
  DRUDGE,
  entityDelta,
  merged,
  RUNNER,
  recordingOf,
  shifted,
  spot,
  walk,
} from "../testing/recordings";
import { comparePaired, type Search } from "./compare";
import { type CompareOptions, pairRuns } from "./pair-runs";
import { sideBySide } from "./side-by-side";

const compare = async (a: Recording, b: Recording, options: CompareOptions & Search = {}) =>
  comparePaired(await pairRuns(a, b, options), options);

const compared = async (a: WorldEvent[], b: WorldEvent[], options: CompareOptions & Search = {}) =>
  compare(await recordingOf(a), await recordingOf(b, { title: "other" }), options);

const departingAt = (from: number, by = 0.5) => walk({ aside: (frame) => (frame >= from ? 5 + by : 5) });

describe("comparing state", () => {
  it("finds a run equal to itself", async () => {
    expect(await compared(walk(), walk())).toMatchObject({
      equal: true,
      divergences: [],
      firstDelta: null,
      notes: [],
    });
  });

  it("names the frame, entity and values of the first divergence", async () => {
    const { equal, divergences } = await compared(walk(), departingAt(200));
    expect(equal).toBe(false);
    expect(divergences).toMatchObject([
      { frame: 200, guid: RUNNER, path: "body", a: { y: 5 }, b: { y: 5.5 } },
    ]);
    expect(divergences[0]?.message).toContain("0.500 m");
  });

  it("lets a difference within the tolerance pass", async () => {
    expect((await compared(walk(), departingAt(200), { tolerance: 0.6 })).equal).toBe(true);
    expect((await compared(walk(), departingAt(200), { tolerance: 0.4 })).equal).toBe(false);
  });

  it("does not take NaN for agreement", async () => {
    expect(
      (await compared(walk(), departingAt(9, Number.NaN), { tolerance: 99 })).divergences[0]?.frame,
    ).toBe(9);
    expect((await compared(departingAt(9, Number.NaN), departingAt(9, Number.NaN))).equal).toBe(true);
  });

  it("lists each onset, and not each frame of one that lasts", async () => {
    const twice = walk({ aside: (frame) => ((frame >= 50 && frame < 90) || frame >= 140 ? 6 : 5) });
    const pairing = await pairRuns(await recordingOf(walk()), await recordingOf(twice));
    const { divergences } = await comparePaired(pairing, { limit: 9 });
    expect(divergences.map(({ frame }) => frame)).toEqual([50, 140]);
  });

  it("reports an entity that only one run has, whichever it is", async () => {
    const more = merged(walk(), at(33, bodyAt(DRUDGE, spot(9))));
    expect((await compared(walk(), more)).divergences).toMatchObject([
      { frame: 33, guid: DRUDGE, path: "exists", a: false },
    ]);
    expect((await compared(more, walk())).divergences).toMatchObject([
      { frame: 33, guid: DRUDGE, path: "exists", a: true },
    ]);
  });

  it("reports what a restart of one run alone takes away", async () => {
    const whole = merged(walk(), at(0, bodyAt(DRUDGE, spot(9))));
    const restarted = merged(at(100, { type: "marker", kind: "restart", label: "" }), whole);
    expect((await compared(whole, restarted)).divergences).toMatchObject([
      { frame: 100, guid: DRUDGE, path: "exists", b: false },
    ]);
  });

  it("holds a missing value against a run only if it records such values", async () => {
    const armed = (frame: number) => at(frame, { type: "leash", guid: RUNNER, armed: true });
    expect((await compared(merged(walk(), armed(10)), walk())).equal).toBe(true);
    expect((await compared(merged(walk(), armed(10)), merged(walk(), armed(20)))).divergences).toMatchObject([
      { frame: 10, path: "leash.armed", a: true, b: null },
    ]);
  });

  it("compares items, in runs that have no entity", async () => {
    const stack = (stackSize: number): Draft => ({
      type: "inventory",
      generation: 1,
      sequence: 1,
      edge: "Added",
      guid: DRUDGE,
      stackSize,
    });
    expect((await compared(at(4, stack(3)), at(4, stack(2)))).divergences).toMatchObject([
      { frame: 4, path: "stackSize", a: 3, b: 2 },
    ]);
  });

  it("says which frames only one run covers", async () => {
    expect(await compared(walk(), walk({ frames: 200 }))).toMatchObject({
      equal: true,
      notes: ["Frames 200 to 299 of A: not compared, as the other run had ended."],
    });
  });

  it("does not count the frames before a slice among those left uncompared", async () => {
    const slice = await recordingOf(walk(), { excerpt: { from: 100, partial: false } });
    expect((await compare(slice, slice)).notes).toEqual([]);
    expect((await compare(await recordingOf(walk()), slice)).notes).toEqual([
      "Frames 0 to 99 of A: not compared, as the other run had not begun.",
    ]);
  });
});

describe("alignment", () => {
  it("lines up a run that starts 3 s later, and reports where it departs", async () => {
    const late = shifted(departingAt(200), 90);
    expect((await compared(walk(), late, { alignment: { mode: "frame" } })).divergences[0]?.frame).toBe(0);
    expect(await compared(walk(), late)).toMatchObject({
      alignment: { offset: 90 },
      divergences: [{ frame: 200, frameB: 290 }],
    });
    expect(await compared(late, walk())).toMatchObject({
      alignment: { offset: -90 },
      divergences: [{ frame: 290, frameB: 200 }],
    });
  });

  it("lines up a run that missed the first 3 s, and what stood still in them", async () => {
    const whole = merged(walk(), at(0, bodyAt(DRUDGE, spot(9))));
    expect(await compared(whole, shifted(whole, -90))).toMatchObject({
      equal: true,
      alignment: { offset: -90 },
    });
    expect((await compared(whole, shifted(departingAt(200), -90))).divergences).toMatchObject([
      { frame: 200, frameB: 110 },
    ]);
  });

  it("finds any shift and any departure", () =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: -100, max: 400 }),
        fc.integer({ min: 105, max: 299 }),
        async (by, from) => {
          const result = await compared(walk(), shifted(departingAt(from), by));
          expect(result).toMatchObject({ alignment: { offset: by }, divergences: [{ frame: from }] });
        },
      ),
      { numRuns: 25 },
    ));

  it("goes by the frames before a stall, although more agree after it", async () => {
    const stalled = merged(
      walk({ frames: 60 }),
      shifted(
        walk().filter(({ frame }) => frame >= 60),
        12,
      ),
    );
    expect(await compared(walk(), stalled)).toMatchObject({
      alignment: { offset: 0 },
      divergences: [{ frame: 60 }],
    });
  });

  it("aligns on a chosen event, and says when a run lacks it", async () => {
    const marked = merged(walk(), at(40, { type: "marker", kind: "note", label: "go" }));
    const alignment = { mode: "event", on: "type:marker go" } as const;
    expect(await compared(marked, shifted(marked, 17), { alignment })).toMatchObject({
      equal: true,
      alignment: { offset: 17 },
    });
    await expect(compared(marked, walk(), { alignment })).rejects.toThrow(
      'other: no event matches "type:marker go"',
    );
  });

  it("aligns runs of different frame rates by time", async () => {
    const doubled = departingAt(200).map((event) => ({ ...event, frame: toFrame(event.frame * 2) }));
    const [a, b] = [
      await recordingOf(walk()),
      await recordingOf(doubled, { frameRate: 60, durationSeconds: 10 }),
    ];
    expect((await compare(a, b, { alignment: { mode: "time" } })).divergences).toMatchObject([
      { frame: 200, frameB: 400 },
    ]);
  });

  it("finds, at another frame rate, what B does while A is quiet", async () => {
    const stands = at(0, bodyAt(RUNNER, spot(1)));
    const moves = at(201, bodyAt(RUNNER, spot(2))).map((event) => ({ ...event, time: 201 / 60 }));
    const a = await recordingOf(stands, { frames: 300, durationSeconds: 10 });
    const b = await recordingOf([...stands, ...moves], { frameRate: 60, frames: 600, durationSeconds: 10 });
    expect((await compare(a, b, { alignment: { mode: "time" } })).divergences).toMatchObject([
      { frame: 101, frameB: 202, path: "body" },
    ]);
  });

  it("gives A the whole of a longer frame of B", async () => {
    const moves = (frame: number) =>
      [...at(0, bodyAt(RUNNER, spot(1))), ...at(frame, bodyAt(RUNNER, spot(2)))].map((event) => ({
        ...event,
        time: undefined,
      }));
    const a = await recordingOf(moves(201), { frameRate: 60, frames: 600, durationSeconds: 10 });
    const b = await recordingOf(moves(100), { frames: 300, durationSeconds: 10 });
    expect((await compare(a, b, { alignment: { mode: "time" } })).equal).toBe(true);
  });

  it("refuses to align by time without a clock", async () => {
    const untimed = await recordingOf(walk(), { frameRate: null, durationSeconds: null });
    await expect(compare(untimed, untimed, { alignment: { mode: "time" } })).rejects.toThrow("no clock");
  });

  it("does not call runs equal that a shift has moved apart", async () => {
    const result = await compared(walk(), walk(), { alignment: { mode: "frame", offset: 1000 } });
    expect(result).toMatchObject({ equal: false, nothingInCommon: true, overlap: null });
  });
});

describe("matching", () => {
  it("says so when the runs have nothing in common", async () => {
    const result = await compared(walk(), walk({ guid: DRUDGE }));
    expect(result).toMatchObject({ equal: false, nothingInCommon: true, divergences: [] });
    expect(result.verdict).toContain("nothing in common");
  });

  it("pairs the entities that the user chose, in alignment and traces too", async () => {
    const result = await compared(walk(), shifted(walk({ guid: DRUDGE }), 30), {
      matches: [{ a: RUNNER, b: DRUDGE }],
    });
    expect(result).toMatchObject({
      equal: true,
      alignment: { offset: 30 },
      entities: { shared: 1, onlyA: 0, onlyB: 0 },
    });
  });

  it("refuses a GUID that the run does not have", async () => {
    await expect(compared(walk(), walk(), { matches: [{ a: RUNNER, b: toGuid(7) }] })).rejects.toThrow(
      "0x00000007 is no entity in run B",
    );
  });
});

describe("delta traces", () => {
  const trace = (...deltas: Draft[]) => merged(walk({ frames: 1 }), at(9, ...deltas));

  it("agree across hosts that number generations, sequences and local IDs differently", async () => {
    const renumbered = walk().map((event) =>
      event.type === "entity"
        ? { ...event, generation: 7, sequence: event.sequence * 3, localId: 900 }
        : event,
    );
    expect((await compared(walk(), renumbered)).equal).toBe(true);
  });

  it("agree where one log has no local IDs", async () => {
    const registered = (more = {}) => trace(entityDelta(RUNNER, 2, more), entityDelta(DRUDGE, 3, more));
    expect((await compared(registered(), registered({ localId: 0 }))).firstDelta).toBeNull();
  });

  it("differ in order, where the state at the end of the frame is the same", async () => {
    const [updated, hidden] = [{}, { edge: "Hidden" } as const];
    const result = await compared(
      trace(entityDelta(RUNNER, 2, updated), entityDelta(RUNNER, 3, hidden)),
      trace(entityDelta(RUNNER, 2, hidden), entityDelta(RUNNER, 3, updated)),
    );
    expect(result.firstDelta).toMatchObject({
      index: 1,
      frame: 9,
      path: "delta.edge",
      a: "Updated",
      b: "Hidden",
    });
    expect(result.divergences).toEqual([result.firstDelta]);
  });

  it.each([
    ["delta.sequence", entityDelta(RUNNER, 1)],
    ["delta.localId", entityDelta(RUNNER, 2, { localId: 5 })],
    ["delta.generation", entityDelta(RUNNER, 2, { generation: 2 })],
  ])("differ in %s", async (path, delta) => {
    expect((await compared(trace(entityDelta(RUNNER, 2)), trace(delta))).firstDelta).toMatchObject({ path });
  });

  it("differ where one has a delta more", async () => {
    const result = await compared(
      trace(entityDelta(RUNNER, 2)),
      trace(entityDelta(RUNNER, 2), entityDelta(RUNNER, 3)),
    );
    expect(result.firstDelta).toMatchObject({ index: 2, deltaA: null, deltaB: { sequence: 3 } });
  });
});

describe("the side-by-side table", () => {
  const east = (cell: number, x: number) => at(0, bodyAt(RUNNER, { ...spot(x), cell: toCellId(cell) }));

  it("gives the cells of two places that lie across a landblock's border", async () => {
    const runs = [await recordingOf(east(0xa9b40039, 191)), await recordingOf(east(0xaab40001, 1))] as const;
    const { rows } = await sideBySide(await pairRuns(...runs), { frame: toFrame(0), guid: RUNNER });
    expect(rows.find(({ label }) => label === "Body")).toMatchObject({
      b: "(1.000, 5.000, 94.000) at 0xAAB40001",
      difference: "2.000 m",
    });
  });

  it("reads a run's collisions again after a read that failed", async () => {
    const resolve: Draft = { type: "resolve", guid: RUNNER, from: spot(1), wanted: spot(2), to: spot(2) };
    const run = await recordingOf(at(0, resolve));
    const pairing = await pairRuns(run, run);
    const table = () => sideBySide(pairing, { frame: toFrame(0) });
    vi.spyOn(run, "read").mockImplementationOnce(() => {
      throw new Error("offline");
    });
    await expect(table()).rejects.toThrow("offline");
    expect((await table()).rows).toContainEqual(expect.objectContaining({ label: "Resolves", a: "1" }));
  });

  it("does not call an entity missing from a run that has ended", async () => {
    const pairing = await pairRuns(await recordingOf(walk()), await recordingOf(walk({ frames: 100 })));
    const { b, rows } = await sideBySide(pairing, { frame: toFrame(200), guid: RUNNER });
    expect(b.frame).toBeNull();
    expect(rows.length).toBeGreaterThan(0);
    expect(rows.filter(({ differs, b }) => differs || b !== null)).toEqual([]);
  });
});
