import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "./testing/run";

const at = scratchFolder();
const capture = skirmish().pcap();
/** The file's header, and no packet. */
const silent = capture.subarray(0, 24);

beforeAll(async () => {
  for (const folder of ["sound", "mixed"]) {
    mkdirSync(at(folder));
    for (const name of ["monday.pcap", "tuesday.pcap"]) writeFileSync(at(folder, name), capture);
  }
  writeFileSync(at("mixed", "junk.bin"), "Not a capture.\n");
  writeFileSync(at("mixed", "silent.pcap"), silent);
  await dreamscope(["simulate", "leash-brakes", "--fault", "leash/pulled", "-o", at("faulty.mcap")]);
});

describe("a gate", () => {
  it("exits 2 when it left an input out, and says so in each report", async () => {
    const { status, json, stderr } = await dreamscope([
      "check",
      at("sound"),
      "--json",
      "--junit",
      at("left.xml"),
    ]);
    expect([status, json().leftOut]).toEqual([
      2,
      [{ name: "sound/tuesday.pcap", reason: expect.stringContaining("clock") }],
    ]);
    expect(stderr).toContain("error: sound/tuesday.pcap was not checked");
    expect(readFileSync(at("left.xml"), "utf8")).toContain('errors="1"');
    const compared = await dreamscope(["diff", at("sound"), at("sound"), "--json"]);
    expect([compared.status, compared.json().leftOut]).toEqual([2, json().leftOut]);
  });

  it("exits 2 when no check had anything to judge", async () => {
    writeFileSync(at("note.jsonl"), '{"type":"marker","frame":0,"kind":"note","label":"Here"}\n');
    const { status, stderr } = await dreamscope(["check", at("note.jsonl")]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("nothing was checked")]);
  });

  it("prints its failures first, and what it did not check in one line", async () => {
    const { stdout } = await dreamscope(["check", at("faulty.mcap")]);
    expect(stdout).toMatch(/^[\w/-]+: frame \d+/);
    expect(stdout.match(/ failed +\d| passed +\d/g)?.[0]).toContain("failed");
    expect(stdout.match(/not checked/g)).toHaveLength(1);
  });
});

describe("--each", () => {
  it("gives info a row for each session, and a bad file costs only its own", async () => {
    const { status, json } = await dreamscope(["info", at("mixed"), at("absent.pcap"), "--each", "--json"]);
    const byName = Object.fromEntries(json().recordings.map((row) => [row.name, row]));
    expect(status).toBe(2);
    expect(byName).toEqual({
      [at("absent.pcap")]: { name: at("absent.pcap"), error: expect.stringContaining("no such file") },
      "mixed/junk.bin": { name: "mixed/junk.bin", error: expect.stringContaining("not in a format") },
      "mixed/monday.pcap": expect.objectContaining({ error: null, leftOut: [], id: expect.any(String) }),
      "mixed/tuesday.pcap": expect.objectContaining({
        error: null,
        events: byName["mixed/monday.pcap"].events,
      }),
      "mixed/silent.pcap": expect.objectContaining({ events: 0, leftOut: [expect.anything()] }),
    });
  });

  it("makes check exit with the worst status", async () => {
    const check = (...inputs: string[]) => dreamscope(["check", ...inputs.map((name) => at(name)), "--each"]);
    const [sound, failing, bad] = [
      await check("sound"),
      await check("sound", "faulty.mcap"),
      await check("mixed", "faulty.mcap"),
    ];
    expect([sound.status, failing.status, bad.status]).toEqual([0, 1, 2]);
    expect(failing.stdout).toMatch(/^faulty\.mcap +failed .*leash\/pulled.*\nsound\/monday\.pcap +passed/m);
    expect(bad.stdout).toContain("Of 5 recordings, 1 failed, 2 passed and 2 could not be checked.");
  });

  it.skipIf(!hasRealData)("takes each client of a capture as a session", async () => {
    const { json } = await dreamscope([
      "info",
      realData("cases", "captures", "two-clients.pcap"),
      "--each",
      "--json",
    ]);
    expect(json().recordings).toMatchObject([
      { name: "two-clients.pcap" },
      { name: "two-clients.pcap (0x50000022)", options: { player: 0x50000022 } },
    ]);
  });
});
