import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { decodeLink, encodeLink } from "@dreamscope/evidence";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { McapStreamReader } from "@mcap/core";
import { parquetReadObjects } from "hyparquet";
import { beforeAll, expect, it } from "vitest";
import { z } from "zod";
import { dreamscope, scratchFolder } from "../testing/run";

const at = scratchFolder();
const run = at("run.mcap");
const FAR =
  "SELECT frame, guid, 'Snapped ' || name AS message FROM snaps WHERE arm = 'FarSnapPlacement' LIMIT 2";
const eventsOf = async (input) =>
  (await dreamscope(["events", input])).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type);

beforeAll(async () => {
  for (const folder of ["captures", "queries"]) mkdirSync(at(folder));
  for (const name of ["=monday.pcap", "tuesday.pcap"]) writeFileSync(at("captures", name), skirmish().pcap());
  writeFileSync(at("queries", "far.sql"), Buffer.from(`\uFEFF-- No far snap.\r\n${FAR};\r\n`, "utf16le"));
  writeFileSync(
    at("queries", "none.sql"),
    "SELECT frame, guid, 'Deep' AS message FROM queue WHERE depth > 99",
  );
  await dreamscope(["simulate", "run-out-and-back", "--seconds", "6", "-o", run]);
});

it("queries many recordings as one set of tables, and keeps a name from being a formula", async () => {
  const query = "SELECT recording, action, error FROM item_moves WHERE stage = 'confirmed' ORDER BY 1";
  const { status, stdout } = await dreamscope([
    "sql",
    at("captures", "=monday.pcap"),
    at("captures", "tuesday.pcap"),
    "--each",
    "--query",
    query,
    "--format",
    "csv",
  ]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^recording,action,error\n"?'=monday.pcap"?,put,\ntuesday.pcap,put,\n$/),
  ]);
});

it("points at a mistake, and exits 2", async () => {
  const { status, stderr } = await dreamscope(["sql", run, "--query", "SELECT 1\nFROM boddy", "--json"]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/line 2, column 6: .*"body"\?\n {2}FROM boddy\n {7}\^\n$/s),
  ]);
});

it("runs a folder of queries as checks, under the register", async () => {
  const check = (...more) => dreamscope(["check", run, "--sql", at("queries"), "--json", ...more]);
  const failing = await check("--junit", at("checks.xml"));
  expect(failing.status).toBe(1);
  expect(failing.json().checks.filter(({ id }) => id.startsWith("sql/"))).toMatchObject([
    { id: "sql/far", contract: "No far snap.", status: "failed" },
    { id: "sql/none", status: "passed" },
  ]);
  expect(failing.json().findings).toContainEqual(
    expect.objectContaining({
      check: "sql/far",
      count: 2,
      message: "Snapped Pack Beast",
      link: expect.stringContaining("frame=129"),
    }),
  );
  expect(readFileSync(at("checks.xml"), "utf8")).toContain("Snapped Pack Beast");
  writeFileSync(at("known.json"), JSON.stringify([{ id: "T-1", checks: "sql/far", reason: "Far is far." }]));
  expect((await check("--register", at("known.json"), "--require", "sql/*")).status).toBe(0);
});

it("pins a query, and verifies only what the whole data bears out", async () => {
  const review = (await dreamscope(["link", run, "--query", FAR, "--embed", "--markdown"])).stdout;
  expect(review).toContain("This query gives 2 rows");
  const { link } = decodeLink(/\((http.*)\)/.exec(review)[1]);
  const { result } = link.query;
  const forged = `#${encodeLink({ ...link, query: { sql: FAR, result: { ...result, rows: [[1, null, "Fine"]] } } })}`;
  writeFileSync(at("review.md"), [review, forged, review.replace("| 129 |", "| 130 |")].join("\n"));
  const beside = await dreamscope(["verify", at("review.md"), "--recordings", run, "--json"]);
  expect(beside.json().links).toMatchObject([
    { status: "verified", query: { status: "holds" } },
    { status: "failed", message: expect.stringContaining("gives other values") },
    { status: "failed", message: expect.stringContaining("not the one that the link pins") },
  ]);
  const alone = await dreamscope(["verify", "-", "--json"], { input: review });
  expect([alone.status, alone.json().links]).toMatchObject([
    1,
    [{ status: "missing", message: expect.stringContaining("cannot be proved") }],
  ]);
});

it("exports Parquet that another reader reads as the event log", async () => {
  expect(
    (await dreamscope(["export", run, "--format", "parquet", "-o", at("lake"), "--name", "first"])).status,
  ).toBe(0);
  const read = (table) =>
    parquetReadObjects({ file: new Uint8Array(readFileSync(at("lake", `${table}.parquet`))).buffer });
  const routes = (await eventsOf(run)).filter(({ type }) => type === "route");
  expect(routes.length).toBeGreaterThan(10);
  const rows = (await read("route")).map((row) => [
    row.recording,
    Number(row.frame),
    row.guid,
    row.arm,
    row.steps,
    row.to?.x,
  ]);
  expect(rows).toEqual(
    routes.map(({ frame, guid, arm, steps, to }) => [
      "first",
      frame,
      guid,
      arm ?? null,
      steps,
      to && Math.fround(to.x),
    ]),
  );
  expect(await read("lost")).toEqual([]);
  expect(readdirSync(at("lake")).filter((name) => !name.endsWith(".parquet"))).toEqual([]);
});

it("exports an MCAP whose messages fit their JSON Schemas, and never over a recording", async () => {
  const capture = at("captures", "tuesday.pcap");
  expect((await dreamscope(["export", capture, "--format", "mcap-json", "-o", run])).status).toBe(2);
  await dreamscope(["export", capture, "--format", "mcap-json", "-o", at("json.mcap")]);
  const reader = new McapStreamReader();
  reader.append(readFileSync(at("json.mcap")));
  const [schemas, channels, messages] = [new Map(), new Map(), []];
  const parse = (data) => JSON.parse(Buffer.from(data).toString());
  for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
    if (record.type === "Schema") schemas.set(record.id, z.fromJSONSchema(parse(record.data)));
    if (record.type === "Channel") channels.set(record.id, record);
    if (record.type !== "Message") continue;
    const [{ topic, schemaId }, message] = [channels.get(record.channelId), parse(record.data)];
    const fits = (json) => schemas.get(schemaId).safeParse(json).success;
    expect([topic, fits(message), fits({ ...message, frame: "one" })]).toEqual([
      `/${message.type}`,
      true,
      false,
    ]);
    messages.push(message);
  }
  expect(messages).toEqual(await eventsOf(capture));
});
