import { worldFrom } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { position } from "../capture/testing/messages";
import { Session } from "../capture/testing/session";
import { filesAwaitingOffset } from "../own-clock";
import { asFile, LINES } from "../testing/acdream-files";
import { importFiles } from "../testing/import-files";
import { loginLine, logOf, objectLine, PLAYER, WASP } from "../testing/openac-lines";
import { FIRST_PACKET_SECONDS, walkCapture, walkLog, xOf } from "../testing/walk";

async function open(capture: Session, log: string, options = {}) {
  const { events, manifest } = await importFiles(
    { "s.pcap": capture.pcap(), "client.log": log },
    { options },
  );
  const of = (type: string) => events.filter((event) => event.type === type && event.guid === WASP);
  const frames = events.map(({ frame }) => frame);
  expect(frames).toEqual(frames.toSorted((a, b) => a - b));
  return { events, manifest, of, packets: of("position").filter(({ cause }) => cause === "update") };
}

const frameOf = (n: number) => 30 * (FIRST_PACKET_SECONDS + n);
const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);

it("gives each packet once, at the capture's moment, with the log's arm and body", async () => {
  const log = logOf(loginLine(), objectLine(-4, "created"), walkLog(0, 10));
  const { manifest, events, of, packets } = await open(walkCapture(0, 10).until(20), log);
  expect(packets.map(({ frame, source }) => [frame, source])).toEqual(upTo(10).map((n) => [frameOf(n), 0]));
  expect(of("route")).toMatchObject(
    upTo(10).map((n) => ({ frame: frameOf(n), source: 1, provenance: "recorded" })),
  );
  const bodies = of("body").filter(({ frame }) => frame >= frameOf(0));
  expect(bodies.filter(({ provenance }) => provenance !== "recorded")).toEqual([]);
  expect(worldFrom(events).entities.get(WASP)).toMatchObject({
    body: { place: { x: xOf(9) - 0.25, y: 20.25 } },
    identity: { kind: "creature" },
    leash: { provenance: "modelled" },
  });
  expect(events.filter(({ type }) => type === "marker" || type === "player")).toHaveLength(2);
  expect(manifest).toMatchObject({
    warnings: [],
    options: { client: "openac" },
    join: {
      log: "client.log",
      capture: "s.pcap",
      offsetSeconds: 4,
      packets: 10,
      onlyInLog: 0,
      compared: 10,
      agreed: 10,
    },
  });
});

it("keeps the model's other choice on the route, and counts how often they agree", async () => {
  const handlings = { 3: "placed (teleport)", 5: "jump (more than 4 m)", 7: "rejected (sequence)" };
  const log = walkLog(0, 10, (n) => (handlings[n] ? { handling: handlings[n] } : {}));
  const { manifest, of, packets } = await open(walkCapture(0, 10), logOf(log));
  const modelChoice = { arm: "SteadyStateInterpolate", effect: expect.stringMatching(/enqueued|arrived/) };
  expect(of("route").filter((route) => route.modelChoice)).toMatchObject([
    { frame: frameOf(3), arm: "TeleportPlacement", modelChoice },
    { frame: frameOf(5), effect: "snapped", modelChoice },
    { frame: frameOf(7), disposition: "RejectedAuthority", provenance: "recorded", modelChoice },
  ]);
  expect(packets[7]).toMatchObject({ gate: "Rejected" });
  expect(of("route")).toHaveLength(10);
  expect(manifest.join).toMatchObject({ packets: 10, compared: 10, agreed: 7 });
});

it("lets the model take over where the log has no line", async () => {
  const { of } = await open(walkCapture(0, 12), logOf(walkLog(0, 4), walkLog(8, 12)));
  const isLogged = (n: number) => n < 4 || n >= 8;
  expect(of("route").map(({ provenance }) => provenance)).toEqual(
    upTo(12).map((n) => (isLogged(n) ? "recorded" : "modelled")),
  );
  const modelled = of("body").filter(
    ({ frame, provenance }) => frame > frameOf(0) && provenance === "modelled",
  );
  expect(modelled.length).toBeGreaterThan(0);
  expect(modelled.filter(({ frame }) => frame < frameOf(4) || frame > frameOf(8))).toEqual([]);
});

it.each([
  ["runs 10% fast", (n) => ({ t: n * 1.1 })],
  ["jitters", (n) => ({ t: n + ((n * 7) % 5) / 6 })],
  ["stands still for a minute", (n) => ({ t: n < 150 ? n : n + 60 })],
  ["is set back an hour", (n) => ({ t: n < 150 ? n : n - 3600, s: n + 100 })],
])("pairs every packet though the log's clock %s", async (_, clock) => {
  const { manifest, of, packets } = await open(walkCapture(0, 300), logOf(walkLog(0, 300, clock)));
  expect(manifest.join).toMatchObject({ packets: 300, onlyInLog: 0 });
  expect(packets).toHaveLength(300);
  expect(of("route").map(({ frame }) => frame)).toEqual(upTo(300).map(frameOf));
});

it("keeps what the log has from before and after the capture, and names its entities", async () => {
  const { manifest, events, packets } = await open(
    walkCapture(20, 25, new Session()),
    logOf(loginLine(), walkLog(0, 30)),
  );
  expect(packets.map(({ frame }) => frame)).toEqual(upTo(30).map((n) => 30 * n));
  expect(manifest).toMatchObject({ frames: 871, join: { offsetSeconds: -20, packets: 5, onlyInLog: 0 } });
  const world = worldFrom(events);
  expect(world.entities.get(WASP)?.identity?.name).toBe("Wasp");
  expect(world.newest.player?.guid).toBe(PLAYER);
});

it("keeps and counts a packet that the capture dropped", async () => {
  const { manifest, packets } = await open(walkCapture(5, 9, walkCapture(0, 4)), logOf(walkLog(0, 9)));
  expect(packets.map(({ frame }) => frame)).toEqual(upTo(9).map(frameOf));
  expect(manifest.join).toMatchObject({ packets: 8, onlyInLog: 1 });
});

it("pairs a packet that came twice with each of its two lines", async () => {
  const again = position(WASP, { x: xOf(3), y: 20, z: 50 }, { position: 4 });
  const refused = walkLog(3, 4, () => ({ t: 0.1, handling: "rejected (sequence)" }));
  const capture = walkCapture(4, 6, walkCapture(0, 4).server(8.1, again));
  const { manifest, packets } = await open(capture, logOf(walkLog(0, 4), refused, walkLog(4, 6)));
  expect(packets.map(({ gate }) => gate).join()).toBe("Apply,Apply,Apply,Apply,Rejected,Apply,Apply");
  expect(manifest.join).toMatchObject({ packets: 7, compared: 6, agreed: 6 });
});

describe("files that do not join", () => {
  it.each([
    ["other packets", logOf(walkLog(10, 15)), "no packet in common with s.pcap"],
    [
      "the same stamps in another session",
      logOf(walkLog(0, 5, () => ({ server: [90, 90] }))),
      "no packet in common",
    ],
    ["no position", logOf(objectLine(1, "created")), "no packet in common"],
    [
      "another player",
      logOf(loginLine(PLAYER + 1), walkLog(0, 5)),
      "the log of 0x5000000B, and s.pcap follows 0x5000000A",
    ],
  ])("say so: a log with %s", async (_, log, cause) => {
    const { manifest, events } = await open(walkCapture(0, 5), log);
    expect(manifest.leftOut).toEqual([{ name: "client.log", reason: expect.stringContaining(cause) }]);
    expect(manifest.warnings).toEqual([expect.stringContaining(cause)]);
    expect(manifest.warnings[0]).not.toContain("--");
    expect(filesAwaitingOffset(manifest)).toEqual(["client.log"]);
    expect([manifest.join, manifest.options.client]).toEqual([undefined, undefined]);
    expect(events.filter(({ type }) => type === "log")).toEqual([]);
  });

  it("leave the log to lead when the capture has no game packet", async () => {
    const { manifest, packets } = await open(
      walkCapture(0, 3, new Session({ serverPort: 53 })),
      logOf(walkLog(0, 5)),
    );
    expect(packets).toHaveLength(5);
    expect(manifest.leftOut).toEqual([{ name: "s.pcap", reason: expect.stringContaining("no game packet") }]);
  });
});

it("holds both files to the rules that were asked for, and says that they are not the log's", async () => {
  const { manifest } = await open(walkCapture(0, 3), logOf(walkLog(0, 3)), { client: "acdream" });
  expect(manifest).toMatchObject({
    options: { client: "acdream" },
    warnings: [expect.stringContaining("rules of acdream")],
  });
});

it("joins acdream's probe log on its packets' places, and gives it their landblock", async () => {
  const line = (n: number) =>
    LINES.packet
      .replace("0x5000000A t=9000", `0x80000A01 t=${812_000 + 1000 * n}`)
      .replace("Interpolate", n === 4 ? "SetPosition" : "Interpolate")
      .replace(
        /wirePos=\S+ bodyPos=\S+/,
        `wirePos=(${(xOf(n) + 192).toFixed(3)},20.000,50.000) bodyPos=(${(xOf(n) + 191).toFixed(3)},20.000,50.000)`,
      );
  const teleport = LINES.teleport.replace("0x5000000A", "0x80000A01");
  const { manifest, of, packets } = await open(
    walkCapture(0, 8),
    asFile(...[2, 3, 4].map(line), teleport, ...[5, 6, 7].map(line)),
  );
  expect(packets).toHaveLength(8);
  expect(of("route").map(({ source }) => source)).toEqual([0, 0, 1, 1, 1, 1, 1, 1]);
  expect(of("route")[4]).toMatchObject({
    frame: frameOf(4),
    arm: "TeleportPlacement",
    modelChoice: { arm: "SteadyStateInterpolate" },
  });
  expect(of("body").at(-1)).toMatchObject({
    provenance: "recorded",
    place: { cell: 0xa9b40001, x: xOf(7) - 1 },
  });
  expect(manifest.join).toMatchObject({ offsetSeconds: 7, packets: 6, compared: 6, agreed: 5 });
  expect(manifest.options.client).toBeUndefined();
});
