import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type EventOf, eventToLine, isNewerStamp, type Place, toGuid } from "@dreamscope/core";
import { hasProgram } from "@dreamscope/fixtures/testing/programs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { beforeAll, describe, expect, it } from "vitest";
import { type Imported, importCapture } from "./testing/import-capture";

const ACADEMY = realData("pcap", "training-academy.pcap");
const LATE_JOIN = realData("pcap", "pkt_2025-11-18_1763490291_log.pcap");
const [DENRETH, NIHOAWA, OLTHOI] = [0x501417ca, 0x5014025c, 0xdcbe58e5];

const at = (seconds: number) => (event: { time?: number }) => event.time?.toFixed(3) === seconds.toFixed(3);
const spot = (place: Place | undefined) =>
  place && [place.cell, ...[place.x, place.y, place.z].map((value) => Number(value.toFixed(3)))];

describe.skipIf(!hasRealData)("the real captures", { timeout: 60_000 }, () => {
  let academy: Imported;
  let lateJoin: Imported;
  beforeAll(async () => {
    academy = await importCapture(readFileSync(ACADEMY));
    lateJoin = await importCapture(readFileSync(LATE_JOIN));
  }, 60_000);

  const both = <Value>(read: (capture: Imported) => Value): Value[] => [academy, lateJoin].map(read);
  const updates = (guid?: number) => academy.of("position", guid).filter(({ cause }) => cause === "update");
  const created = ({ of }: Imported) =>
    new Set(of("identity").flatMap(({ guid, placeholder }) => (placeholder ? [] : [guid])));

  it("reads every record, and warns of nothing", () => {
    expect(both(({ source }) => [source.format, source.records, source.messages, source.skipped])).toEqual([
      ["pcap", 8973, 7923, 0],
      ["pcap", 632, 2088, 0],
    ]);
    expect(both(({ manifest }) => manifest.durationSeconds)).toEqual([1326.970781, 49.819442]);
    expect(both(({ manifest }) => manifest.frames)).toEqual([39_810, 1495]);
    expect(both(({ manifest }) => manifest.warnings)).toEqual([[], []]);
  });

  it.each([
    ["server packets", 4994, 495],
    ["client packets", 3979, 137],
    ["retransmitted packets", 21, 1],
    ["fragments", 8009, 2111],
    ["duplicate fragments", 59, 0],
    ["server messages", 5545, 1985],
    ["client messages", 2378, 103],
    ["messages of several fragments", 21, 21],
    ["incomplete messages", 0, 0],
    ["bad packets", 0, 0],
    ["bad messages", 0, 0],
    ["decoded messages", 7302, 1096],
    ["game events", 736, 738],
    ["game actions", 2352, 103],
  ])("counts %s", (tally, ...expected) => {
    expect(both(({ source }) => source.counts[tally])).toEqual(expected);
  });

  it.each([
    ["ObjectCreate", 334, 0],
    ["PlayerCreate", 1, 0],
    ["ObjectDelete", 29, 0],
    ["UpdatePosition", 1961, 0],
    ["ParentEvent", 3, 0],
    ["PickupEvent", 7, 30],
    ["SetState", 7, 0],
    ["MovementEvent", 1591, 12],
    ["VectorUpdate", 2, 0],
    ["PlayerTeleport", 3, 0],
    ["AppearanceEvent", 9, 60],
    ["InventoryRemoveObject", 20, 0],
    ["SetStackSize", 15, 0],
    ["UpdateInstanceId", 39, 90],
    ["PrivateUpdateInstanceId", 5, 0],
    ["UpdateInt", 9, 60],
    ["PutInContainer", 35, 30],
    ["Wield", 7, 30],
    ["CloseContainer", 11, 0],
    ["ServerSaysFailed", 5, 0],
    ["ViewContents", 19, 0],
    ["PutIn3D", 3, 0],
    ["PutItemInContainer", 20, 30],
    ["GetAndWield", 7, 30],
    ["DropItem", 6, 0],
    ["LoginComplete", 4, 0],
    ["AutonomousPosition", 572, 0],
    ["MoveToState", 1197, 0],
    ["Jump", 2, 0],
    ["StackableMerge", 8, 0],
    ["UpdateObject", 0, 0],
    ["PositionAndMovement", 0, 0],
    ["LogOff", 0, 0],
    ["EnterWorld", 0, 0],
  ])("decodes each %s", (name, ...expected) => {
    expect(both(({ of }) => of("message").filter((message) => message.name === name).length)).toEqual(
      expected,
    );
  });

  it("knows the player, with a login or without", () => {
    expect(both(({ of }) => of("player").map(({ guid }) => guid))).toEqual([[DENRETH], [0x50002b16]]);
    expect(academy.of("marker").filter(at(384.234))).toMatchObject([{ kind: "login" }]);
    expect(both((capture) => created(capture).size)).toEqual([298, 0]);
  });

  it("sees the remotes, and marks those that are never created", () => {
    const remotes = [...new Set(updates().map(({ guid }) => guid))].filter((guid) => guid !== DENRETH);
    const { entities } = academy.worldAt();
    expect(remotes).toHaveLength(67);
    expect(remotes.filter((guid) => updates(guid).length >= 5)).toHaveLength(15);
    expect(remotes.filter((guid) => entities.get(guid)?.identity?.placeholder)).toHaveLength(8);
    expect(updates().length - updates(DENRETH).length).toBe(374);
  });

  it("refuses the seven positions that are older than the one before, and one that a create overtook", () => {
    const previous = new Map<number, number>();
    const older = updates().filter(({ guid, stamps }) => {
      const stamp = stamps?.position ?? 0;
      const before = previous.get(guid) ?? stamp;
      previous.set(guid, stamp);
      return isNewerStamp(before, stamp);
    });
    expect(older.map(({ gate }) => gate)).toEqual(Array(7).fill("Rejected"));
    const others = updates().filter((update) => update.gate === "Rejected" && !older.includes(update));
    expect(others).toHaveLength(1);
    expect(academy.of("position", others[0]?.guid)).toContainEqual(
      expect.objectContaining({ cause: "create", stamps: others[0]?.stored }),
    );
  });

  it("lists every message, with its size and a name", () => {
    expect(both(({ of }) => of("message").length)).toEqual([7923, 2088]);
    expect(academy.of("message").filter(({ name, size = 0 }) => name === "Unknown" || size < 4)).toEqual([]);
  });

  it("has forgotten the academy by the end, and nothing that the server then spoke of", () => {
    const landblocks = [...academy.worldAt().entities.values()].map(
      ({ accepted }) => (accepted?.place.cell ?? 0) >>> 16,
    );
    expect(academy.worldAt(1170).entities.has(toGuid(0xdcbe587e))).toBe(true);
    expect(landblocks).not.toContain(0x7303);
    expect(academy.of("reference").filter(({ absence }) => absence !== "never-created")).toEqual([]);
  });

  it("leaves no collision shadow behind its body", () => {
    const { body, presence } = academy.worldAt(31_600 / 30).entities.get(toGuid(OLTHOI)) ?? {};
    expect(academy.of("presence", OLTHOI)[0]?.shadow).toBeDefined();
    expect(presence?.shadow ?? body?.place).toEqual(body?.place);
  });

  it("explains every stale position, and answers every request and resend", () => {
    expect(updates().filter(({ gate, staleCause }) => gate === "Rejected" && !staleCause)).toEqual([]);
    const stages = (events: { stage: string }[]) =>
      ["requested", "done", "received", "refused"].map(
        (stage) => events.filter((event) => event.stage === stage).length,
      );
    expect(stages(academy.of("request"))).toEqual([83, 82, 0, 1]);
    expect(stages(academy.of("resend"))).toEqual([26, 0, 21, 5]);
    expect(academy.of("disconnect").map(({ inUse }) => inUse)).toEqual([false, false]);
  });

  it("reads rotations of length 1", () => {
    const errors = updates().map(({ rotation: r }) => (r ? Math.abs(Math.hypot(r.w, r.x, r.y, r.z) - 1) : 1));
    expect(Math.max(...errors)).toBeLessThan(1e-6);
  });

  it.each([
    ["Denreth", DENRETH, 1587, [0x33d90014, 55.215, 78.83, 52.005]],
    ["Nihoawa", NIHOAWA, 29, [0x00070145, 70, -80, 0.01]],
    ["Young Olthoi", OLTHOI, 41, [0x73030115, 189.053, -239.1, -12]],
    ["Chicken", 0xdcc0af08, 27, [0x33d9001c, 94.92, 73.434, 51.992]],
    ["Society Greeter", 0xdcbe587e, 1, [0x730301ad, 9.836, -31.735, 0.005]],
    ["Life Stone", 0x733d902e, 0, [0x33d90008, 12.159, 179.951, 52]],
  ])("follows %s to its last position", (name, guid, count, last) => {
    expect(academy.of("identity", guid).at(-1)?.name).toBe(name);
    expect(updates(guid)).toHaveLength(count);
    expect(spot(academy.of("position", guid).at(-1)?.place)).toEqual(last);
  });

  it("moves the player's body at each of its three teleports", () => {
    const journeys = academy.of("portal").flatMap(({ edge, time = 0 }) => {
      const route = academy.of("route", DENRETH).find(at(time));
      return edge === "entered" ? [[Number(time.toFixed(3)), route?.effect, spot(route?.to)]] : [];
    });
    expect(journeys).toEqual([
      [676.141, "placed", [0x7303021e, 50, -54, 0.005]],
      [915.293, "placed", [0x730302c3, 119, -141, 0.005]],
      [1149.502, "placed", [0x33d90008, 7.5, 184.35, 52.01]],
    ]);
    const cellBefore = (time: number) =>
      academy.worldAt(time - 0.01).entities.get(toGuid(DENRETH))?.accepted?.place.cell;
    expect([676.141, 915.293, 1149.502].map(cellBefore)).toEqual([0x73030273, 0x73030331, 0x73030169]);
    const teleports = academy.of("message").filter(({ name }) => name === "PlayerTeleport");
    expect(teleports.map(({ fields }) => fields[0]?.value)).toEqual([0, 1, 2]);
  });

  it("follows a wield, a pickup and a drop", () => {
    const [wraps, book] = [toGuid(0xdcb92f57), toGuid(0xdcbe5859)];
    expect(academy.of("inventory", wraps).find(at(409.794))).toMatchObject({ cause: "optimistic" });
    expect(academy.worldAt(411).items.get(wraps)).toMatchObject({
      name: "Training Handwraps",
      wielder: DENRETH,
      equipLocation: 0x100000,
    });
    const [held, dropped] = [academy.worldAt(456), academy.worldAt(480)];
    expect(held.items.get(book)).toMatchObject({ container: DENRETH, slot: 0 });
    expect(held.entities.get(book)?.body).toBeUndefined();
    expect(dropped.items.get(book)?.container).toBe(0);
    expect(dropped.entities.get(book)?.body?.place.cell).toBe(0x730301b1);
  });

  it("settles every request", () => {
    const stages = ({ of }: Imported) =>
      ["requested", "confirmed", "rolled-back"].map(
        (stage) => of("move").filter((move) => move.stage === stage).length,
      );
    expect(both(stages)).toEqual([
      [41, 37, 4],
      [60, 60, 0],
    ]);
  });

  it("shows the items of a late join where the server last put them", () => {
    const answers = lateJoin
      .of("message")
      .filter(({ name }) => name === "Wield" || name === "PutInContainer");
    const lastAnswers = new Map(answers.map(({ guid, name }) => [guid, name]));
    const items = [...lateJoin.worldAt().items.values()];
    expect(items).toHaveLength(20);
    for (const { guid, wielder, container } of items) {
      expect([wielder, container]).toEqual(
        lastAnswers.get(guid) === "Wield" ? [0x50002b16, 0] : [0, 0x50002b16],
      );
    }
  });

  it("routes the moments that are known", () => {
    const route = (guid: number, time: number) => academy.of("route", guid).find(at(time));
    expect(route(OLTHOI, 1055.553)).toMatchObject({ effect: "enqueued" });
    // The server sends its positions for two minutes before it creates it.
    expect(updates(NIHOAWA).find(at(1270.31))?.gate).toBe("Apply");
    expect(route(NIHOAWA, 1270.31)).toBeUndefined();
    expect(route(NIHOAWA, 1292.745)).toMatchObject({ arm: "SteadyStateInterpolate", effect: "snapped" });
    expect(route(NIHOAWA, 1296.186)).toMatchObject({ arm: "TeleportPlacement" });
  });

  it("keeps moving remotes near their next packet, with a short queue and a slack leash", () => {
    const isNear = (route: EventOf<"route">) =>
      route.arm === "SteadyStateInterpolate" && route.effect !== "arrived";
    const misses = academy.of("route").flatMap((route) => (isNear(route) ? [route.bodyToTarget ?? 0] : []));
    misses.sort((a, b) => a - b);
    expect(misses[Math.floor(misses.length * 0.9)]).toBeLessThan(2);
    expect(misses.filter((miss) => miss > 4).length).toBeLessThanOrEqual(2);
    expect(Math.max(...academy.of("queue").map(({ depth }) => depth))).toBeLessThanOrEqual(4);
    expect(academy.of("step").filter(({ brake = 1 }) => brake < 1)).toEqual([]);
  });

  it("gives every event a packet and a time, in order, and no server's address", () => {
    const misplaced = academy.events.filter(
      ({ frame, time, record }, index) =>
        !record ||
        time === undefined ||
        Math.abs(time * 30 - frame - 0.5) > 0.501 ||
        frame < (academy.events[index - 1]?.frame ?? 0),
    );
    expect(misplaced).toEqual([]);
    expect(academy.of("message").map(eventToLine).join()).not.toContain("198.252");
  });

  describe.skipIf(!hasProgram("editcap"))("rewritten by editcap", () => {
    it.each([
      ["as pcapng", "pcapng", [["-F", "pcapng"]]],
      ["with nanoseconds", "pcap", [["-F", "nsecpcap"]]],
      [
        "as pcapng with nanoseconds",
        "pcapng",
        [
          ["-F", "nsecpcap"],
          ["-F", "pcapng"],
        ],
      ],
      ["as raw IP", "pcap", [["-F", "pcap", "-C", "14", "-T", "rawip"]]],
    ])("give the same events %s", async (_, format, rewrites) => {
      const folder = mkdtempSync(join(tmpdir(), "dreamscope-"));
      try {
        const path = rewrites.reduce((from, options, index) => {
          const to = join(folder, String(index));
          execFileSync("editcap", [...options, from, to]);
          return to;
        }, ACADEMY);
        const { source, events } = await importCapture(readFileSync(path));
        expect(source.sha256).not.toBe(academy.source.sha256);
        expect(source).toMatchObject({ format, records: 8973, counts: academy.source.counts });
        expect(JSON.stringify(events) === JSON.stringify(academy.events)).toBe(true);
      } finally {
        rmSync(folder, { recursive: true });
      }
    });
  });
});
