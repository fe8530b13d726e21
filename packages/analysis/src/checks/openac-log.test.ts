// The simulator plays OpenAC and prints its log, the importer reads that, and the checks judge what is left.
import { readFileSync } from "node:fs";
import { toFrame } from "@dreamscope/core";
import { FAULTS_SHOWN_IN_LOG, openacLogLines, SCENARIOS, simulate } from "@dreamscope/fixtures";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { importFiles } from "@dreamscope/importers/testing/import-files";
import { clientOf } from "@dreamscope/motion";
import { describe, expect, it } from "vitest";
import { checkEvents } from "../testing/check-events";
import { createCheckRun } from "./check-run";

const play = (name, fault) =>
  simulate(name, { fault, client: "openac", entities: 8, seconds: name === "errands" ? 35 : 18 });

async function checkFiles(files) {
  const { manifest, events } = await importFiles(files);
  const run = createCheckRun({ client: clientOf(manifest) });
  run.push(events);
  return { manifest, events, ...run.finish(toFrame(manifest.frames - 1), manifest.durationSeconds) };
}

const checkLog = (lines) => checkFiles({ "client.log": `${[...lines].join("\n")}\n` });
const failed = ({ findings }) => [...new Set(findings.map(({ check }) => check))].sort();

/** A body that is blocked, or whose packets stop, truly parts from the server. */
const TRUE_FINDINGS = { "blocked-body": ["symptom/freeze"], "leash-brakes": ["symptom/drift"] };
const WITH_REMOTES = SCENARIOS.filter(({ name }) => !/^(cellar|delta-stream|valley)/.test(name));

describe.each(WITH_REMOTES)("$name, played by OpenAC", ({ name, faults, expectedFindings }) => {
  it("breaks no contract, and is held to none of acdream's divergences", () => {
    const failing = expectedFindings.filter(({ divergence }) => !divergence).map(({ check }) => check);
    expect(failed(checkEvents(play(name).events, { client: "openac" }))).toEqual(failing.sort());
  });

  it("prints a log that is understood whole, and as healthy", async () => {
    const report = await checkLog(openacLogLines(play(name)));
    expect([report.manifest.warnings, report.manifest.sources[0]?.problems]).toEqual([[], []]);
    expect(failed(report)).toEqual(TRUE_FINDINGS[name] ?? []);
  });

  it("shows in its log the faults that are listed, on the entity and at the frame that the full record gives", async () => {
    const shown = [];
    for (const fault of faults) {
      const simulation = play(name, fault);
      const events = [...simulation.events];
      const { findings } = await checkLog(openacLogLines({ ...simulation, events }));
      const finding = findings.find(({ check }) => check === fault);
      if (!finding) continue;
      shown.push(fault);
      const full = checkEvents(events, { client: "openac" }).findings;
      const same = full.find(({ check, guid }) => check === fault && guid === finding.guid);
      // The log tells of a portal with its destination, and of a body apart only every 2 s.
      expect(Math.abs((same?.frame ?? Number.NaN) - finding.frame), fault).toBeLessThanOrEqual(60);
    }
    expect(shown).toEqual(FAULTS_SHOWN_IN_LOG[name] ?? []);
  });
});

describe("OpenAC's log", () => {
  it("keeps every arm that the client took near the player", async () => {
    const simulation = play("jump-and-land");
    const arms = (events) =>
      events.flatMap((e) =>
        e.type === "route" && e.arm && e.playerDistance <= 30 ? `${e.frame} ${e.arm}` : [],
      );
    const played = arms([...simulation.events]);
    expect(new Set(played.map((arm) => arm.split(" ")[1])).size).toBe(3);
    expect(arms((await checkLog(openacLogLines(simulation))).events)).toEqual(played);
  });

  it("decides the routing, drift and lifetime checks, and not the contract that only acdream has", async () => {
    const { checks } = await checkLog(openacLogLines(play("errands")));
    const results = Object.fromEntries(checks.map(({ id, status, lacks }) => [id, lacks ?? status]));
    expect(results).toMatchObject({
      "route/wrong-arm": "passed",
      "symptom/drift": "passed",
      "stream/lifecycle": "passed",
      "route/dropped-unrouted": "The client openac has no such contract.",
      "leash/arm-count": expect.stringContaining("The recording has no"),
    });
  });

  it.each(["[objects]", "[position]"])("is healthy without its %s lines", async (tag) => {
    const lines = [...openacLogLines(play("errands"))].filter((line) => !line.startsWith(tag));
    expect(failed(await checkLog(lines))).toEqual([]);
  });

  const object = (t, words, instance) =>
    `[objects] t=${t}.000 ${words} 0x80000001 "Rat" inst=${instance} at 0xA9B40001, player at 0xA9B70001 576 m apart`;

  it.each([
    ["created again", 3, true],
    ["created again", 2, false],
    ["resent", 2, true],
    ["resent", 3, false],
    ["deleted by the server", 2, true],
    ["deleted by the server", 1, false],
    ["delete for another incarnation ignored", 1, true],
    ["delete for another incarnation ignored", 2, false],
    ["stale create ignored", 1, true],
    ["stale create ignored", 3, false],
    ["forgotten by the client", 2, true],
    ["delete held for a create", 2, false],
  ])("after a create of instance 2, takes '%s' of %d for right: %s", async (words, instance, isRight) => {
    const report = await checkLog([object(1, "created", 2), object(2, words, instance)]);
    expect(failed(report).includes("stream/lifecycle")).toBe(!isRight);
  });

  it("fails an object that is deleted twice, and not one that is created again in an emptied world", async () => {
    const deleted = [2, 3].map((t) => object(t, "deleted by the server", 2));
    expect(failed(await checkLog([object(1, "created", 2), ...deleted]))).toEqual(["stream/lifecycle"]);
    const emptied = "[objects] t=2.000 world emptied with 1 objects";
    expect(failed(await checkLog([object(1, "created", 2), emptied, object(3, "created", 2)]))).toEqual([]);
  });
});

it.skipIf(!hasRealData).each([
  ["openac/session/client.log.1 openac/session/client.log", []],
  ["openac/session/client.log.1 openac/session/client.log openac/session.pcap", []],
  ["openac/teleport-glided.log", [["route/wrong-arm", 1]]],
  ["openac/apart.log", [["symptom/drift", 1]]],
  ["acdream/run-out-wrong-arm.log.gz", [["route/wrong-arm", 129]]],
  ["acdream/run-out-healthy.log.gz", []],
  ["acdream/hook-skipped.log", [["teleport/hook", 1]]],
  ["acdream/healthy-teleport.log", []],
])("%s has the findings %j", async (paths, expected) => {
  const files = paths
    .split(" ")
    .map((path) => [path.split("/").at(-1), readFileSync(realData("cases", path))]);
  const { findings } = await checkFiles(Object.fromEntries(files));
  expect(findings.map(({ check, count }) => [check, count])).toEqual(expected);
});
