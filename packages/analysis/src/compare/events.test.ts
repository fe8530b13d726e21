import { type Draft, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { SCENARIOS, simulate } from "@dreamscope/fixtures";
import { describe, expect, it } from "vitest";
import { requireFilter } from "../filter/filter";
import { at } from "../testing/check-events";
import { bodyAt, DRUDGE, merged, RUNNER, recordingOf, shifted, spot, walk } from "../testing/recordings";
import { arrivalsOf } from "./arrivals";
import { comparePaired, type Search } from "./compare";
import { type CompareOptions, pairRuns } from "./pair-runs";
import { sideBySide } from "./side-by-side";

const BY_FRAME = { alignment: { mode: "frame" } } as const;

const paired = async (a: WorldEvent[], b: WorldEvent[], options: CompareOptions = BY_FRAME) =>
  pairRuns(await recordingOf(a), await recordingOf(b), options);

const compared = async (a: WorldEvent[], b: WorldEvent[], search: Search = {}) =>
  comparePaired(await paired(a, b), { limit: 99, count: true, ...search });

const position = (guid, x, more = {}): Draft => ({
  type: "position",
  guid,
  place: spot(x),
  cause: "update",
  gate: "Apply",
  ...more,
});
const packet = (guid, x, arm, more = {}): Draft[] => [
  position(guid, x),
  { type: "route", guid, arm, ...more },
];
const [NEAR, FAR] = ["SteadyStateInterpolate", "FarSnapPlacement"];
const run = (...drafts: Draft[]) =>
  merged(walk({ frames: 20 }), at(0, bodyAt(DRUDGE, spot(9))), at(7, ...drafts));

describe("comparing events", () => {
  it("finds a packet that a later one of its frame replaces, and leads to it", async () => {
    const withFirst = (arm, farDistance) =>
      run(...packet(RUNNER, 1, arm, { farDistance }), ...packet(RUNNER, 2, NEAR, { farDistance }));
    const pairing = await paired(withFirst(NEAR, 96), withFirst(FAR, 20));
    const { divergences } = await comparePaired(pairing, { limit: 9 });
    expect(divergences).toMatchObject([
      {
        frame: 7,
        path: "arm",
        eventsA: [
          { type: "position", place: { x: 1 } },
          { arm: NEAR, farDistance: 96 },
        ],
        eventsB: [{ type: "position" }, { arm: FAR, farDistance: 20 }],
      },
    ]);
    const { rows } = await sideBySide(pairing, divergences[0]);
    expect(rows).toContainEqual(expect.objectContaining({ label: "Arm", a: NEAR, b: FAR }));
    expect(rows).toContainEqual(
      expect.objectContaining({ group: "Why this arm", a: "96.000 m", b: "20.000 m" }),
    );
  });

  it("does not take a setting that changed nothing for a difference", async () => {
    const withFar = (farDistance) => run(...packet(RUNNER, 1, NEAR, { farDistance }));
    expect((await compared(withFar(96), withFar(95))).equal).toBe(true);
  });

  it("finds a velocity, in a packet and in a body", async () => {
    const moving = (x) => {
      const velocity = { x, y: 0, z: 0 };
      return run(position(DRUDGE, 9, { velocity }), { ...bodyAt(DRUDGE, spot(9)), velocity });
    };
    expect((await compared(moving(1), moving(2))).counts.byPath).toEqual({
      "body.velocity": 1,
      "position.velocity": 1,
    });
  });

  it("finds a value that came and went within a frame, and not one that was only said twice", async () => {
    const leash = (...states) =>
      merged(
        at(1, { type: "leash", guid: RUNNER, armed: true }),
        run(...states.map((armed) => ({ type: "leash", guid: RUNNER, armed }))),
      );
    expect((await compared(leash(false, true), leash(true))).divergences).toMatchObject([
      { frame: 7, path: "leash.armed", a: false, b: true },
    ]);
    expect((await compared(leash(true, true), leash(true))).equal).toBe(true);
  });

  it("counts a packet that one run lacks once, and pairs the rest", async () => {
    const { divergences } = await compared(
      run(position(RUNNER, 1), position(RUNNER, 2)),
      run(position(RUNNER, 2)),
    );
    expect(divergences).toMatchObject([{ path: "serverPosition", a: { x: 1 }, b: null }]);
  });

  it("says which types of event only one run records", async () => {
    expect(await compared(run(position(RUNNER, 1)), run())).toMatchObject({
      equal: true,
      oneSided: ["Only A records these events, so they were not compared: position."],
    });
  });

  it("counts every packet of every entity, whatever is listed", async () => {
    const arms = (arm) =>
      merged(run(...packet(RUNNER, 1, arm), ...packet(DRUDGE, 9, arm)), at(8, ...packet(DRUDGE, 10, arm)));
    const search = { limit: 1, where: requireFilter("path:arm guid:0x80000412 arm:far") };
    expect(await compared(arms(NEAR), arms(FAR), search)).toMatchObject({
      firstDivergence: { guid: RUNNER },
      divergences: [{ frame: 7, guid: DRUDGE }],
      counts: {
        matching: 2,
        byPath: { arm: 3 },
        byEntity: [
          { guid: DRUDGE, byPath: { arm: 2 } },
          { guid: RUNNER, byPath: { arm: 1 } },
        ],
      },
    });
    expect(await compared(arms(NEAR), arms(FAR), { where: requireFilter("path:leash") })).toMatchObject({
      equal: false,
      divergences: [],
    });
  });
});

describe("a setting that cannot be used", () => {
  it.each([
    ["on", { alignment: { mode: "event", on: "arm:far" } }, 'no event matches "arm:far" in either run'],
    ["on", { alignment: { mode: "event", on: "amr:far" } }, '"amr" is not a key'],
    ["shift", { alignment: { mode: "frame", offset: Number.NaN } }, "the shift"],
    ["tolerance", { tolerance: -1 }, "the tolerance"],
  ])("is named, and can give way to its default: %s", async (setting, options, message) => {
    const runs = [walk(), shifted(walk(), 9)] as const;
    await expect(paired(...runs, options)).rejects.toThrow(message);
    expect(await paired(...runs, { ...options, fallBack: true })).toMatchObject({
      alignment: { offset: 9 },
      tolerance: 0.001,
      refused: [{ setting, message: expect.stringContaining(message) }],
    });
  });
});

it("lines two clients up by their clocks, and times each move", async () => {
  const watcher = toGuid(0x50000022);
  const sent = (frame, action, x) => at(frame, { type: "command", guid: RUNNER, action, place: spot(x) });
  const echo: Draft = { type: "motion", guid: RUNNER, kind: "state" };
  const own = merged(
    at(0, { type: "player", guid: RUNNER }, bodyAt(RUNNER, spot(0))),
    ...[sent(60, "position", 1), sent(90, "position", 2), sent(120, "position", 3)],
    ...[sent(150, "move", 4), sent(151, "move", 5)],
  );
  // This capture began a second later.
  const heard = merged(
    at(0, { type: "player", guid: watcher }),
    ...[at(33, position(RUNNER, 1)), at(96, position(RUNNER, 3)), at(123, echo), at(124, echo)],
  );
  const clock = (startTime) => ({ startTime, frames: 300, durationSeconds: 10 });
  const pairing = await pairRuns(
    await recordingOf(own, clock(1.7e9)),
    await recordingOf(heard, clock(1.7e9 + 1)),
  );
  const [arrivals] = await arrivalsOf(pairing);
  expect(pairing.alignment).toEqual({ mode: "time", offset: -1, basis: "by the capture's clock" });
  expect(arrivals).toMatchObject({ guid: RUNNER, sender: "A", arrived: 4, medianMs: 100, longestMs: 200 });
  expect(arrivals.moves.map(({ delayMs }) => delayMs)).toEqual([100, null, 200, 100, 100]);
  expect(arrivals.moves[0]).toMatchObject({ sentFrame: toFrame(60), arrivedFrame: 33, matchedBy: "place" });
});

describe("an injected fault", () => {
  const played = (name, fault) => {
    const { manifest, events } = simulate(name, { fault });
    return recordingOf(events, manifest);
  };
  const firstOf = async (a, b) => (await comparePaired(await pairRuns(a, b))).firstDivergence;

  it.each(SCENARIOS.filter(({ faults }) => faults.length > 0).map(({ name, faults }) => [name, faults]))(
    "of %s differs from the sound run",
    async (name, faults) => {
      const sound = await played(name);
      const unseen = [];
      for (const fault of faults) if (!(await firstOf(sound, await played(name, fault)))) unseen.push(fault);
      expect(await firstOf(sound, await played(name))).toBeNull();
      expect(unseen).toEqual([]);
    },
    60_000,
  );

  it.each([
    ["teleport/hook", 73],
    ["teleport/synthesised-velocity", 73],
    ["route/stale-owner-write", 229],
  ])("%s shows at frame %i", async (fault, frame) => {
    expect(await firstOf(await played("teleports"), await played("teleports", fault))).toMatchObject({
      frame,
    });
  });
});
