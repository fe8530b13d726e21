// What retail does is accepted for its cause, and the same symptom without that cause still fails.
import { readdirSync, readFileSync } from "node:fs";
import { toFrame } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { DRUDGE, PLAYER } from "@dreamscope/importers/capture/testing/messages";
import { Session } from "@dreamscope/importers/capture/testing/session";
import { importFiles } from "@dreamscope/importers/testing/import-files";
import { describe, expect, it } from "vitest";
import { createCheckRun } from "../check-run";

async function findingsIn(bytes) {
  const { events, manifest } = await importFiles({ input: bytes });
  const run = createCheckRun();
  run.push(events);
  return run.finish(toFrame(manifest.frames - 1), manifest.durationSeconds).findings;
}

const verdicts = async (session) =>
  (await findingsIn(session.pcap())).map(({ check, accepted }) => accepted ?? check);

const at = (stamp, x = 10) => say.position(DRUDGE, { x }, { position: stamp });
const withDrudge = (position = 0) => Session.loggedIn().server(0, say.create(DRUDGE, { at: {}, position }));

function forced(...distances) {
  const session = Session.loggedIn();
  distances.forEach((distance, index) => {
    const stamps = { position: index + 1, force: index + 1 };
    session.client(index + 1, say.ownPosition({ x: 10 + distance }, index + 1, { force: index }));
    session.server(index + 1.5, say.position(PLAYER, {}, stamps));
  });
  return session;
}

const joinedLate = (...stamps) =>
  stamps.reduce(
    (session, position, index) => session.server(index + 1, say.position(PLAYER, {}, { position })),
    new Session().server(0, say.gameEvent(0x52).u32(DRUDGE)),
  );

const arriving = () =>
  Session.loggedIn()
    .server(1, say.teleport())
    .server(2, ...[0, 1, 2].map((index) => say.position(DRUDGE + index, {})))
    .client(5, say.loginComplete());

const approaching = (y) => Session.loggedIn().server(1, say.position(DRUDGE, { y }));

describe("a capture", () => {
  // biome-ignore format: a table
  it.each([
    ["two positions swapped in a datagram",       withDrudge().server(1, at(2), at(1)),                   ["retail-reordered"]],
    ["a position behind its create",              withDrudge(5).server(0.1, at(3)),                       ["retail-create-first"]],
    ["one behind a create of long ago",           withDrudge(5).server(20, at(3)),                        ["wire/stale-position"]],
    ["a repeat from before it began",             joinedLate(50, 51, 20, 52),                             ["retail-retransmitted"]],
    ["a player's count that starts again",        joinedLate(50, 51, 1, 2),                               ["retail-retransmitted", "wire/stale-position"]],
    ["a position whose stamp went back",          withDrudge().server(1, at(5)).server(9, at(2, 12)),     ["wire/stale-position"]],
    ["two places under one stamp",                withDrudge().server(1, at(5), at(5, 12)),               ["wire/stale-position"]],
    ["a correction of 1 m",                       forced(1),                                              ["retail-correction"]],
    ["a forced position of 3 m",                  forced(3),                                              ["wire/forced-position"]],
    ["a rubber band of 1 m, again and again",     forced(1, 1, 1),                                        ["retail-correction", "wire/forced-position"]],
    ["three strangers at an arrival",             arriving().until(30),                                   ["retail-arrival"]],
    ["one of them updated after the arrival",     arriving().server(9, at(2)).until(30),                  ["retail-arrival", "wire/unknown-object"]],
    ["a distant remote that is created late",     approaching(150).server(30, say.create(DRUDGE)),        ["retail-late-create"]],
    ["a near one that is created late",           approaching(50).server(30, say.create(DRUDGE)),         ["wire/unknown-object"]],
    ["a distant one that is never created",       approaching(150).until(30),                             ["retail-late-create"]],
    ["one that is told to run as well",           approaching(150).server(2, say.movement(DRUDGE, 7, 1), at(2, 150)).until(30), ["wire/unknown-object"]],
  ])("with %s", async (_, session, expected) => {
    expect(await verdicts(session)).toEqual(expected);
  });
});

describe.skipIf(!hasRealData)("the real files", { timeout: 60_000 }, () => {
  const findingsAt = (...path) => findingsIn(readFileSync(realData(...path)));

  it("the academy capture has only retail's habits", async () => {
    const findings = await findingsAt("pcap", "training-academy.pcap");
    expect(findings.map(({ accepted, count }) => [accepted, count])).toEqual([
      ["retail-reordered", 3],
      ["retail-retransmitted", 3],
      ["retail-correction", 2],
      ["retail-create-first", 2],
      ["retail-arrival", 1],
      ["retail-late-create", 1],
    ]);
  });

  it("the late join and the healthy captures have no finding", async () => {
    expect(await findingsAt("pcap", "pkt_2025-11-18_1763490291_log.pcap")).toEqual([]);
    const names = readdirSync(realData("cases", "captures")).filter((name) => /\.pcap(ng)?$/.test(name));
    expect(names.length).toBeGreaterThan(5);
    for (const name of names) expect(await findingsAt("cases", "captures", name), name).toEqual([]);
  });

  // biome-ignore format: a table
  it.each([
    ["login-never-loads",        "pcap",  "wire/teleport-unfinished", 0x50000011, 0],
    ["remote-left-in-portal",    "pcap",  "wire/remote-left-hidden",  0x50000022, 150],
    ["no-create-on-return",      "pcap",  "wire/unknown-object",      0x50000022, 2400],
    ["uncreated-after-teleport", "pcap",  "wire/unknown-object",      0x80000a01, 300],
    ["guid-reused",              "pcap",  "wire/guid-reused",         0x80000a01, 270],
    ["merge-unanswered",         "pcap",  "wire/unanswered-request",  0x80000b01, 120],
    ["key-release-dropped",      "pcap",  "wire/unanswered-input",    0x50000011, 180],
    ["door-opened-far-away",     "pcap",  "wire/door-open-and-solid", 0x7a9b4001, 120],
    ["never-grounded",           "pcap",  "wire/never-grounded",      0x50000022, 120],
    ["resend-ignored",           "pcap",  "wire/unanswered-resend",   null,       120],
    ["drift-without-packets",    "jsonl", "symptom/drift",            0x80000a01, 151],
  ])("%s is found in its bug and not in its healthy twin", async (name, extension, check, guid, frame) => {
    const [first] = await findingsAt("cases", "faults", name, `bug.${extension}`);
    expect(first).toMatchObject({ check, guid, frame, accepted: null });
    expect(await findingsAt("cases", "faults", name, `healthy.${extension}`)).toEqual([]);
  });
});
