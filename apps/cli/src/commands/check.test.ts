import { readFileSync, writeFileSync } from "node:fs";
import { CHECKS } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import { decodeLink } from "@dreamscope/evidence";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";

const scratch = scratchFolder();
const [sound, faulty] = [scratch("sound.mcap"), scratch("faulty.mcap")];

type Row = { id: string; status: string; cases: number; lacks: string | null };
const withStatus = (checks: Row[], wanted: string) => checks.filter(({ status }) => status === wanted);

function register(name: string, entries: unknown) {
  writeFileSync(scratch(name), JSON.stringify(entries));
  return ["--register", scratch(name)];
}

beforeAll(() =>
  Promise.all([
    dreamscope(["simulate", "leash-brakes", "-o", sound]),
    dreamscope(["simulate", "leash-brakes", "--fault", "leash/pulled", "-o", faulty]),
  ]),
);

describe("check", () => {
  it("exits 0 on a sound run, and tells what passed from what it could not check", async () => {
    const { status, json } = await dreamscope(["check", sound, "--json"]);
    const { checks } = json();
    expect(status).toBe(0);
    expect(checks.map(({ id }: Row) => id)).toEqual(CHECKS.map(({ id }) => id));
    expect(withStatus(checks, "passed").map(({ id }) => id)).toContain("leash/pulled");
    expect(withStatus(checks, "not-checked").map(({ id }) => id)).toContain("wire/lost-fragment");
    for (const { cases } of withStatus(checks, "passed")) expect(cases).toBeGreaterThan(0);
    for (const { lacks } of withStatus(checks, "not-checked")) expect(lacks).toMatch(/\w/);
  });

  it("exits 1 on a fault, with a link to its frame, entity and layer", async () => {
    const studio = "https://studio.example/dreamscope/";
    const { status, json } = await dreamscope(["check", faulty, "--json", "--base-url", studio]);
    const finding = json().findings.find(({ check }: { check: string }) => check === "leash/pulled");
    const { view } = decodeLink(finding.link).link;
    expect(status).toBe(1);
    expect(finding.link.startsWith(`${studio}#`)).toBe(true);
    expect(finding).toMatchObject({ accepted: null, frame: view.frame, guid: formatId(view.entity ?? 0) });
    expect(view.layers).toEqual({ leashes: true });
  });

  it("groups repeats for people, and writes a JUnit test for each check", async () => {
    const { stdout } = await dreamscope(["check", faulty, "--junit", scratch("checks.xml")]);
    const xml = readFileSync(scratch("checks.xml"), "utf8");
    const [, failed, unchecked] = /(\d+) failed, \d+ passed, (\d+) not checked/.exec(stdout) ?? [];
    expect(stdout).toMatch(/leash\/pulled: frame \d+, .*, \d+ times up to frame \d+/);
    expect(xml).toContain(`tests="${CHECKS.length}" failures="${failed}" errors="0" skipped="${unchecked}"`);
    expect(xml).toMatch(/name="leash\/pulled">\s*<failure message="frame \d+/);
    expect(xml).toMatch(/name="wire\/lost-fragment">\s*<skipped message="The recording has no/);
  });

  it("passes once a register accepts the findings, and warns of an entry that is unused", async () => {
    const { status, json, stderr } = await dreamscope([
      ...["check", faulty, "--json"],
      ...register("known.json", [
        { id: "X-1", checks: ["leash/pulled", "symptom/*"], reason: "An experiment." },
        { id: "X-2", checks: "stream/sealed", reason: "Long fixed." },
      ]),
    ]);
    expect(status).toBe(0);
    expect(json().findings).toContainEqual(
      expect.objectContaining({ check: "leash/pulled", accepted: "X-1" }),
    );
    expect(stderr).toContain("entry X-2 is unused");
    expect(stderr).not.toContain("X-1");
  });

  it("reads a register that Windows PowerShell wrote", async () => {
    const entries = [{ id: "X-1", checks: ["leash/pulled", "symptom/*"], reason: "An experiment." }];
    writeFileSync(scratch("utf16.json"), `\uFEFF${JSON.stringify(entries)}`, "utf16le");
    const checked = await dreamscope(["check", faulty, "--register", scratch("utf16.json")]);
    expect(checked).toMatchObject({ status: 0, stderr: "" });
  });

  it("fails for a required check that had nothing to judge", async () => {
    const { status, stderr } = await dreamscope([
      "check",
      sound,
      "--require",
      "leash/pulled",
      "--require",
      "wire/lost*",
    ]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error: wire\/lost-fragment is required, and was not checked\.[^\n]*\n$/);
  });

  it("exits 2 on a register that names no check, with the file and the entry", async () => {
    const flags = register("typo.json", [{ id: "X-1", checks: "leash/puled", reason: "A slip." }]);
    const { status, stderr, stdout } = await dreamscope(["check", faulty, ...flags]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/typo\.json.*X-1.*leash\/pulled/s);
  });

  it.skipIf(!hasRealData)("judges only the wire in a real capture", async () => {
    const { json } = await dreamscope(["check", realData("pcap", "training-academy.pcap"), "--json"]);
    const judged = json().checks.filter(({ status }: Row) => status !== "not-checked");
    expect(judged.length).toBeGreaterThan(5);
    expect(judged.filter(({ id }: Row) => !id.startsWith("wire/"))).toEqual([]);
  });
});
