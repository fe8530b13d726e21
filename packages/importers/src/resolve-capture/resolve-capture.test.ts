import { describe, expect, it } from "vitest";
import { asFile, RESOLVE_CAPTURE, resolveRecord } from "../testing/acdream-files";
import { importText } from "../testing/import-text";

describe("a resolve capture", () => {
  it("has a frame for each record, and keeps the client's ticks and clock", async () => {
    const { of, manifest } = await importText(RESOLVE_CAPTURE);
    expect(of("resolve").map(({ frame, tick, time }) => [frame, tick, time])).toEqual([
      [0, 0, 0],
      [1, 7, 0.25],
      [2, 8, 0.3],
    ]);
    expect(manifest).toMatchObject({ frames: 3, frameRate: null, durationSeconds: 0.3 });
    expect(of("identity")).toMatchObject([{ kind: "player", placeholder: "made-up-guid" }]);
  });

  it("stands the body at the result, not at the snapshot's target", async () => {
    const { of } = await importText(RESOLVE_CAPTURE);
    expect(of("body").map(({ place }) => place.y)).toEqual([2.25, 2, 2.25]);
  });

  it("takes the normal and the polygon only where they are marked valid", async () => {
    const [free, blocked] = (await importText(RESOLVE_CAPTURE)).of("resolve");
    expect([free?.collisionNormal, free?.walkable]).toEqual([undefined, undefined]);
    expect([blocked?.collisionNormal?.z, blocked?.walkable?.vertices.length]).toEqual([-1, 3]);
  });

  it("starts a run where the ticks start again, and its clock never goes back", async () => {
    const { of } = await importText(RESOLVE_CAPTURE + asFile(resolveRecord(0, 20), resolveRecord(1, 120)));
    expect(of("resolve").map(({ run, time }) => [run, time])).toEqual([
      [1, 0],
      [1, 0.25],
      [1, 0.3],
      [2, 0.3],
      [2, 0.4],
    ]);
    expect(of("marker")).toMatchObject([{ frame: 3, label: "Run 2" }]);
  });

  it("puts an excerpt's records in the order of their ticks, as one run", async () => {
    const { of } = await importText(
      asFile(resolveRecord(36, 935), resolveRecord(30, 900), resolveRecord(31, 906)),
    );
    expect(of("resolve").map(({ tick, run, time, record }) => [tick, run, time, record])).toEqual([
      [30, 1, 0, 2],
      [31, 1, 0.006, 3],
      [36, 1, 0.035, 1],
    ]);
  });

  it("keeps a record that comes far too late in its run, with no time", async () => {
    const ticks = [...Array.from({ length: 50 }, (_, index) => 2 * index), 3, 100];
    const { of, manifest } = await importText(asFile(...ticks.map((tick) => resolveRecord(tick, 10 * tick))));
    expect(of("resolve").filter(({ time, tick = 0 }) => time !== tick / 100)).toMatchObject([
      { tick: 3, time: undefined, run: 1 },
    ]);
    expect(manifest).toMatchObject({ frames: 52, durationSeconds: 1 });
  });

  it.each([0, 1, 3, 5].flatMap((tick) => [9e12, 0, -5].map((wild) => [wild, tick])))(
    "lets a timestampMs of %d at tick %d shift no other record, and warns",
    async (wild, at) => {
      const records = [0, 1, 2, 3, 4, 5].map((tick) =>
        resolveRecord(tick, tick === at ? wild : 4e7 + 100 * tick),
      );
      const { of, manifest } = await importText(asFile(...records));
      const start = at === 0 ? 1 : 0;
      expect(of("resolve").map(({ time }) => time)).toEqual(
        records.map((_, tick) => (tick === at ? undefined : (tick - start) / 10)),
      );
      expect(manifest.warnings).toEqual([
        expect.stringContaining(`line ${at + 1}: timestampMs does not fit`),
      ]);
    },
  );

  it("keeps a long pause that the later records bear out", async () => {
    const { of, manifest } = await importText(
      asFile(...[0, 10, 600_010, 600_020].map((ms, tick) => resolveRecord(tick, ms))),
    );
    expect([of("resolve").map(({ time }) => time), manifest.warnings]).toEqual([
      [0, 0.01, 600.01, 600.02],
      [],
    ]);
  });

  it("lists the lines that it cannot read, and opens the rest", async () => {
    const lacking = resolveRecord(2, 20).replace("targetPos", "goal");
    const { of, manifest } = await importText(
      asFile(resolveRecord(0, 0), resolveRecord(1, 10).slice(0, 99), lacking, resolveRecord(3, 30)),
    );
    expect(of("resolve").map(({ tick }) => tick)).toEqual([0, 3]);
    expect(manifest.sources[0]?.problems).toEqual([
      { record: 2, cause: "the JSON is cut short" },
      { record: 3, cause: expect.stringContaining("input.targetpos") },
    ]);
  });
});

describe("a resolve capture that has been reformatted", () => {
  const lines = RESOLVE_CAPTURE.trimEnd().split("\n");
  const records = lines.map((line) => JSON.parse(line));
  const indented = records.map((record) => JSON.stringify(record, null, 2)).join("\n");
  const resolvesIn = async (text: string) =>
    (await importText(text)).of("resolve").map((event) => ({ ...event, record: 0 }));

  it.each([
    ["indented records", indented],
    ["an indented array", JSON.stringify(records, null, "\t")],
    ["an array on one line", JSON.stringify(records)],
    ["an array with a record a line", `[${lines.join(",\n")}]`],
  ])("reads the same as %s", async (_, text) => {
    expect(await resolvesIn(text)).toEqual(await resolvesIn(RESOLVE_CAPTURE));
  });

  it("loses only the indented record that is cut short", async () => {
    const { of, manifest } = await importText(`${indented.slice(0, 90)}\n${indented}\n{\n  "tick": 9,`);
    expect(of("resolve").map(({ tick }) => tick)).toEqual([0, 7, 8]);
    expect(manifest.sources[0]?.problems).toHaveLength(2);
  });
});
