import { runChecks } from "@dreamscope/analysis";
import { EVENT_TYPES, eventToJson, formatId, isGeometry, MEASURES, toFrame } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import { openRecording, writeRecording } from "@dreamscope/recording";
import { checkFromQuery, READY_QUERIES, SCHEMA } from "@dreamscope/sql";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { openDatabase } from "./database";

async function played(name, options?) {
  const { manifest, events } = simulate(name, options);
  const list = [...events];
  return { name, events: list, recording: await openRecording(await writeRecording(list, manifest)) };
}

const run = await played("run-out-and-back");
const items = await played("inventory-rollback");
const anything = EVENT_TYPES.flatMap((type) => fc.sample(anyEvent([type]), 3)).map((event) => ({
  ...event,
  frame: toFrame(0),
}));
const bytes = await writeRecording(anything, { ...run.recording.manifest, frameRate: null });
const database = await openDatabase([run, items, { name: "any", recording: await openRecording(bytes) }]);
afterAll(() => database.close());

const rowsOf = async (sql) => (await database.query(sql)).rows;
const OF_RUN = "recording = 'run-out-and-back'";
const routes = run.events.filter(({ type }) => type === "route");

describe("the tables", () => {
  /** As the event log has it, but a log's value is text, and a text is well formed, with no byte order mark. */
  const expected = (value, key?) => {
    if (key === "fields") return value.map((field) => ({ key: expected(field.key) }));
    if (Array.isArray(value)) return value.map((each) => expected(each));
    if (typeof value === "string") return value.toWellFormed().replace(/^\uFEFF/, "");
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, expected(each, name)]));
  };

  it("give every field of every event type back, and NULL for what is unknown", async () => {
    for (const type of EVENT_TYPES) {
      const { columns, rows } = await database.query(`FROM "${type}" WHERE recording = 'any'`);
      const events = anything.filter((event) => event.type === type);
      const records = rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
      const logged = events.map(eventToJson).map(({ type: _, ...fields }) => expected(fields));
      expect(records, type).toMatchObject(logged);
      for (const [at, event] of events.entries()) {
        if (event.source === undefined) expect(records[at].source).toBeNull();
        expect(records[at].event === null).toBe(isGeometry(event));
      }
    }
  });

  it("number an event within its frame, and give what a plot gives", async () => {
    const snap = routes.find(({ arm }) => arm === "FarSnapPlacement");
    const event = run.events.filter(({ frame }) => frame === snap.frame).indexOf(snap) + 1;
    const jump = MEASURES["route.jump"].read({ route: snap });
    expect(jump).toBeGreaterThan(0);
    const where = `WHERE ${OF_RUN} AND frame = ${snap.frame} AND guid = '${formatId(snap.guid)}'`;
    expect(await rowsOf(`SELECT event, time, route.jump FROM route ${where}`)).toEqual([
      [event, snap.frame / 30, jump],
    ]);
    expect(await rowsOf(`SELECT event, jump FROM packets ${where}`)).toEqual([[event, jump]]);
    const world = await run.recording.worldAt(snap.frame);
    const plotted = Object.values(MEASURES).map(
      ({ read }) => read(world.entities.get(snap.guid), world) ?? null,
    );
    expect(await rowsOf(`SELECT ${Object.keys(MEASURES)} FROM measures ${where}`)).toEqual([plotted]);
  });

  it("join each update to one route", async () => {
    const updates = run.events.filter(({ type, cause }) => type === "position" && cause === "update");
    const arms = routes.filter(({ arm }) => arm).length;
    expect(await rowsOf(`SELECT count(*), count(arm) FROM packets WHERE ${OF_RUN}`)).toEqual([
      [updates.length, arms],
    ]);
  });

  it("are loaded only where a query reads them", async () => {
    const { read } = await database.query("SELECT place.cell AS body FROM position LIMIT 1");
    expect(Object.keys(read)).toEqual(["position"]);
  });

  it("have the columns that the editor lists", async () => {
    for (const { name, columns } of SCHEMA.slice(0, 8))
      expect((await rowsOf(`DESCRIBE ${name}`)).map(([column]) => column)).toEqual(
        columns.map((column) => column.name),
      );
  });

  it("answer each ready query", async () => {
    const answered = [];
    for (const { title, sql } of READY_QUERIES) if ((await rowsOf(sql)).length > 0) answered.push(title);
    expect(answered).toEqual(
      expect.arrayContaining(["The largest snaps", "Refused item moves", "The deepest queues"]),
    );
  });

  it("load only some columns of a large recording, and more as they are asked for", async () => {
    const large = { ...run.recording, eventCount: 10_000_000 };
    const own = await openDatabase([{ name: run.name, recording: large }]);
    try {
      for (const sql of [
        `SELECT guid, count(*) FROM body WHERE ${OF_RUN} GROUP BY 1 ORDER BY 1`,
        `SELECT max(place.y) FROM body WHERE cause = 'tick' AND ${OF_RUN}`,
        `SELECT count(*) FROM (SELECT DISTINCT * EXCLUDE (frame, event, time) FROM body WHERE ${OF_RUN})`,
        `SELECT * FROM packets WHERE ${OF_RUN} ORDER BY frame, event LIMIT 9`,
      ])
        expect((await own.query(sql)).rows).toEqual(await rowsOf(sql));
    } finally {
      await own.close();
    }
  });
});

describe("a query", () => {
  it("gives JSON values", async () => {
    const sql =
      "SELECT sum(2::BIGINT), 1.5, 0.1::FLOAT, 'nan'::DOUBLE, 9007199254740993, [1, NULL], histogram(3), DATE '2017-01-24';";
    expect(await rowsOf(sql)).toEqual([
      [2, 1.5, 0.1, "NaN", "9007199254740993", [1, null], { 3: 1 }, "2017-01-24T00:00:00.000Z"],
    ]);
    expect(await rowsOf("SELECT field([{key: 'a', value: '7'}], 'a') -- a comment")).toEqual([["7"]]);
  });

  it.each([
    ["SELECT 'é',\n  gid FROM body", 'line 2, column 3: Referenced column "gid"'],
    ["SELECT 1 FORM body", "line 1, column 15: syntax error"],
    ["SELECT name::INT FROM entities", "Could not convert"],
    ["SELECT INTERVAL 1 DAY AS gap", "cast it to VARCHAR"],
    ["", "one SELECT"],
    ["SELECT 1; DROP VIEW body", "one SELECT"],
    ["SET enable_external_access = true", "one SELECT"],
    ["LOAD json", "one SELECT"],
    ["COPY body TO 'body.csv'", "one SELECT"],
    ["FROM read_text('package.json')", "reads the recording and nothing else"],
    ["FROM read_parquet('a.parquet')", "parquet extension"],
  ])("%j is refused", async (sql, message) => {
    await expect(database.query(sql)).rejects.toThrow(message);
  });

  it("says when it gives only the first rows, and is stopped by its time limit or a cancel", async () => {
    expect(await database.query("FROM range(5000)", { mostRows: 2 })).toMatchObject({
      rows: [[0], [1]],
      isCut: true,
    });
    const endless = "SELECT sum(range) FROM range(1e15::BIGINT)";
    await expect(database.query(endless, { mostSeconds: 0.2 })).rejects.toThrow("longer than the 0.2 s");
    const stop = new AbortController();
    const loading = database.query("SELECT count(*) FROM body", {
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    await expect(loading).rejects.toThrow("abort");
    const bodies = run.events.filter(({ type }) => type === "body").length;
    expect(await rowsOf(`SELECT count(*) FROM body WHERE ${OF_RUN}`)).toEqual([[bodies]]);
  });
});

describe("a query as a check", () => {
  async function reportOf(sql, query = database.query) {
    const check = await checkFromQuery({ name: "team/far.sql", sql }, query, run.recording.frames);
    return runChecks(run.recording, { checks: [check] });
  }
  const snaps = (arm) =>
    `-- Nothing snaps.\nSELECT frame, event, guid, arm AS message FROM snaps WHERE ${OF_RUN} AND arm = '${arm}'`;

  it("has a finding for each row, and passes with none", async () => {
    const far = routes.filter(({ arm }) => arm === "FarSnapPlacement");
    const { checks, findings } = await reportOf(snaps("FarSnapPlacement"));
    expect(checks).toMatchObject([{ id: "sql/far", contract: "Nothing snaps.", status: "failed" }]);
    expect(findings[0]).toMatchObject({ frame: far[0].frame, guid: far[0].guid, name: "Pack Beast" });
    expect(findings.reduce((sum, { count }) => sum + count, 0)).toBe(far.length);
    expect((await reportOf(snaps("TeleportPlacement"))).checks[0].status).toBe("passed");
  });

  it("is not checked where its tables are empty", async () => {
    const query = async (sql) => ({ ...(await database.query(sql)), read: { entities: 2, route: 0 } });
    expect((await reportOf(snaps("None"), query)).checks).toMatchObject([
      { status: "not-checked", lacks: "The recording has no rows in route." },
    ]);
  });

  it.each([
    ["SELECT 1 AS frame", "team/far.sql: a check's query must select frame, guid and message"],
    ["SELECT 1e9 AS frame, NULL AS guid, 'x' AS message", "row 1 of its result: 1000000000 is not a frame"],
    ["SELECT 1 AS frame, 'Courier' AS guid, 'x' AS message", "is not a GUID"],
    ["SELECT frme FROM body", "team/far.sql, line 1, column 8"],
  ])("refuses %s", (sql, message) => expect(reportOf(sql)).rejects.toThrow(message));
});
