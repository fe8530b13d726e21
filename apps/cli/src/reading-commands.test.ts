import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { beforeAll, describe, expect, test } from "vitest";
import { dreamscope, scratchFolder } from "./testing/run";

const at = scratchFolder();
const run = at("run.mcap");
const COURIER = "0x50000002";

const lines = (text: string) => text.trimEnd().split("\n");

function file(name: string, content: string | Uint8Array) {
  writeFileSync(at(name), content);
  return at(name);
}

beforeAll(async () => {
  expect((await dreamscope(["simulate", "run-out-and-back", "-o", run])).status).toBe(0);
});

describe("info", () => {
  test("gives the fixed keys, and a table for people", async () => {
    const info = (await dreamscope(["info", run, "--json"])).json();
    expect(info).toMatchObject({
      id: expect.stringMatching(/^[0-9a-f]{64}$/),
      cells: 0,
      sources: [],
      warnings: [],
    });
    expect(info.arms.FarSnapPlacement).toBeGreaterThan(0);
    expect(info.durationSeconds).toBeCloseTo(info.frames / 30, 0);
    expect((await dreamscope(["info", run])).stdout).toMatch(new RegExp(`Events +${info.events}\n`));
  });
});

describe("state", () => {
  test("gives one world by frame and by time, and another a frame later", async () => {
    const [byFrame, byTime, later] = await Promise.all(
      [
        ["--frame", "300"],
        ["--time", "10.01"],
        ["--frame", "310"],
      ].map(async (when) =>
        (await dreamscope(["state", run, ...when, "--entity", COURIER.toLowerCase(), "--json"])).json(),
      ),
    );
    expect(byTime).toEqual(byFrame);
    expect(later.entities).not.toEqual(byFrame.entities);
    expect(byFrame.entities).toEqual([
      expect.objectContaining({
        guid: COURIER,
        arm: "FarSnapPlacement",
        provenance: expect.objectContaining({ body: "simulated" }),
      }),
    ]);
  });

  test.each([
    [["--frame", "999999"], /there is no frame 999999/],
    [["--frame", "-1"], /whole number/],
    [["--time", "9999"], /it ends at/],
    [["--entity", "0x1234"], /no entity 0x00001234/],
    [["--frame", "1", "--time", "1"], /cannot be used with/],
  ])("refuses %j", async (flags, message) => {
    expect(await dreamscope(["state", run, ...flags])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

describe("events", () => {
  test("unfiltered, import back to the same states", async () => {
    const log = file("run.jsonl", (await dreamscope(["events", run])).stdout);
    const stateOf = async (input: string, ...when: string[]) =>
      (await dreamscope(["state", input, ...when, "--json"])).json();
    expect(await stateOf(log, "--frame", "412")).toEqual(await stateOf(run, "--frame", "412"));
    expect(await stateOf(log)).toEqual(await stateOf(run));
  });

  test("are filtered alike as JSON Lines and as CSV", async () => {
    const where = ["events", run, "--where", `arm:far guid:${COURIER} frame:300..330`];
    const events = lines((await dreamscope(where)).stdout)
      .map((line) => JSON.parse(line))
      .filter((each) => each.type);
    expect(events.length).toBeGreaterThan(2);
    for (const event of events) expect(event).toMatchObject({ arm: "FarSnapPlacement", guid: COURIER });
    const [header, ...rows] = lines((await dreamscope([...where, "--format", "csv"])).stdout);
    expect(header).toMatch(/^frame,time,type,/);
    expect(rows.map((row) => Number.parseInt(row, 10))).toEqual(events.map((event) => event.frame));
  });

  test("point at the mistake in a filter", async () => {
    const { status, stderr } = await dreamscope(["events", run, "--where", "frame:3 amr:far"]);
    expect(status).toBe(2);
    expect(stderr).toContain("  frame:3 amr:far\n          ^^^");
  });

  test("keep a name from acting in a spreadsheet or a terminal", async () => {
    const name = "=1+1\u001b[2J\u009b";
    const log = file(
      "names.jsonl",
      `${JSON.stringify({ type: "identity", frame: 0, guid: COURIER, name })}\n`,
    );
    const [csv, table, jsonl, json] = await Promise.all(
      [
        ["events", log, "--format", "csv"],
        ["state", log],
        ["events", log],
        ["state", log, "--json"],
      ].map((args) => dreamscope(args)),
    );
    expect(csv.stdout).toMatch(/,"?'=1\+1/);
    for (const { stdout } of [csv, table, jsonl, json])
      expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(JSON.parse(lines(jsonl.stdout)[1]).name).toBe(name);
    expect(json.json().entities[0].name).toBe(name);
  });
});

describe("import", () => {
  test("tells the format by content, and gives the same bytes again", async () => {
    const log = file(
      "mystery.txt",
      gzipSync((await dreamscope(["events", run, "--where", "frame<60"])).stdout),
    );
    for (const name of ["a.mcap", "b.mcap"])
      expect((await dreamscope(["import", log, "-o", at(name)])).status).toBe(0);
    expect(readFileSync(at("a.mcap")).equals(readFileSync(at("b.mcap")))).toBe(true);
    expect((await dreamscope(["info", at("a.mcap"), "--json"])).json().entities).toBeGreaterThan(1);
  });

  test.each([
    ["import", "-o"],
    ["check", "--junit"],
    ["diff", run, "--junit"],
  ])("never overwrites its input, in %s", async (...command) => {
    const before = readFileSync(run);
    const input = file("input.mcap", before);
    expect(await dreamscope([...command, input, input])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/overwrite/),
    });
    expect(readFileSync(input).equals(before)).toBe(true);
  });

  test("nor a file in a folder that it is given", async () => {
    cpSync(new URL("../../../fixtures/inputs/cellar", import.meta.url), at("dumps"), { recursive: true });
    expect(await dreamscope(["import", at("dumps"), "-o", at("dumps", "capture.jsonl")])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/overwrite/),
    });
  });

  test.skipIf(!hasRealData)("reads a real capture, and says which values are modelled", async () => {
    await dreamscope(["import", realData("pcap", "training-academy.pcap"), "-o", at("academy.mcap")]);
    const { player, entities } = (
      await dreamscope(["state", at("academy.mcap"), "--frame", "20000", "--json"])
    ).json();
    expect(player).toMatch(/^0x5/);
    const remote = entities.find((entity) => entity.arm === "SteadyStateInterpolate");
    expect(remote.provenance).toMatchObject({
      serverPosition: "recorded",
      arm: "modelled",
      leash: "modelled",
    });
  });
});

describe("bad input", () => {
  test.each([
    ["nothing.pcap", "", /is empty/],
    ["letter.txt", "Dear reader,\nthis is no log.\n", /not in a format/],
    ["later.jsonl", '{"format":"dreamscope-event-log","version":99}\n', /version 99.*Update Dreamscope/],
  ])("%s gets one message that names it, and leaves no output", async (name, content, cause) => {
    const { status, stdout, stderr } = await dreamscope([
      "import",
      file(name, content),
      "-o",
      at("none.mcap"),
    ]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(lines(stderr)).toEqual([expect.stringContaining(name)]);
    expect(stderr).toMatch(cause);
    expect(existsSync(at("none.mcap"))).toBe(false);
    expect(readdirSync(at()).filter((each) => each.endsWith(".part"))).toEqual([]);
  });

  test("a missing file and an unwritable output are named", async () => {
    expect((await dreamscope(["info", at("absent.pcap")])).stderr).toMatch(/absent\.pcap: no such file/);
    expect((await dreamscope(["import", run, "-o", at("no", "out.mcap")])).stderr).toMatch(
      /out\.mcap: no such file/,
    );
  });

  test("a recording with junk at its end opens whole, with a warning", async () => {
    const junked = file("junked.mcap", Buffer.concat([readFileSync(run), Buffer.from("junk")]));
    const [whole, read] = await Promise.all(
      [run, junked].map((input) => dreamscope(["state", input, "--json"])),
    );
    expect(whole.stderr).toBe("");
    expect(read).toMatchObject({
      status: 0,
      stdout: whole.stdout,
      stderr: expect.stringMatching(/^warning: /),
    });
  });
});
