import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Bytes } from "../testing/bytes";
import { importCapture } from "../testing/import-capture";
import { create, DRUDGE, PLAYER, playerCreate, position } from "../testing/messages";
import { Session } from "../testing/session";
import { skirmish } from "../testing/skirmish";
import { datagramIn } from "./datagram";

const plain = await importCapture(skirmish());

describe("capture files", () => {
  it.each([
    ["big-endian pcap", "pcap", skirmish().pcap({ bigEndian: true })],
    ["nanosecond pcap", "pcap", skirmish().pcap({ nanoseconds: true })],
    ["big-endian nanosecond pcap", "pcap", skirmish().pcap({ bigEndian: true, nanoseconds: true })],
    ["pcapng", "pcapng", skirmish().pcapng()],
    ["big-endian pcapng", "pcapng", skirmish().pcapng({ bigEndian: true })],
    ["pcapng in nanoseconds", "pcapng", skirmish().pcapng({ resolution: 9 })],
    ["pcapng in ticks of 2^-10 s", "pcapng", skirmish().pcapng({ resolution: 0x8a })],
    ...[0, 101, 113, 228, 276].map(
      (linkType) => [`link type ${linkType}`, "pcap", skirmish().pcap({ linkType })] as const,
    ),
  ])("reads %s as it reads plain pcap", async (_, format, bytes) => {
    const { source, events, manifest } = await importCapture(bytes);
    expect(plain.of("route", DRUDGE)).toHaveLength(2);
    expect(source).toMatchObject({ format, records: 8, skipped: 0 });
    expect(manifest.warnings).toEqual([]);
    expect(events).toEqual(plain.events);
  });

  it("reads on into a second pcapng section of the other byte order", async () => {
    const later = new Session({ serverPort: 9002 })
      .server(2, playerCreate())
      .pcapng({ bigEndian: true, linkType: 113 });
    const { source, manifest } = await importCapture(new Bytes().raw(skirmish().pcapng()).raw(later).done());
    expect(source).toMatchObject({ records: 9, skipped: 0 });
    expect(manifest.durationSeconds).toBe(2);
  });

  it("finds a datagram behind a VLAN tag", () => {
    const ip = new Session().until(0).sent[0]?.ip ?? [];
    const frame = new Bytes(false).zeros(12).u16(0x8100, 7, 0x0800).raw(ip).done();
    expect(datagramIn(frame, 1)?.source.port).toBe(9000);
  });

  it("gives the same events however the bytes arrive", async () => {
    const files = fc.constantFrom(skirmish().pcap(), skirmish().pcapng());
    await fc.assert(
      fc.asyncProperty(files, fc.integer({ min: 5, max: 400 }), async (bytes, size) => {
        async function* chunks() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        }
        expect((await importCapture({ name: "pipe", size: null, chunks })).events).toEqual(plain.events);
      }),
    );
  });

  it("says when it cannot read a link type", async () => {
    const { source, manifest } = await importCapture(skirmish().pcap({ linkType: 105 }));
    expect(source.skipped).toBe(8);
    expect(manifest.warnings[0]).toContain("link type 105");
  });

  it.each([
    ["pcap version 3", skirmish().pcap().with(4, 3)],
    ["pcapng version 2", skirmish().pcapng().with(12, 2)],
    ["header is cut short", skirmish().pcap().subarray(0, 20)],
  ])("refuses a file with: %s", async (cause, bytes) => {
    await expect(importCapture(bytes)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(cause),
    });
  });
});

describe("a capture's clock", () => {
  const timesOf = async (...seconds: number[]) => {
    const session = new Session();
    for (const second of seconds) session.server(second, playerCreate());
    const { of, manifest } = await importCapture(session);
    return { times: of("message").map(({ time }) => time), warning: manifest.warnings.join() };
  };
  const YEARS = 1e9;

  it("keeps a long pause", async () => {
    expect(await timesOf(0, 1, 5000, 9000)).toEqual({ times: [0, 1, 5000, 9000], warning: "" });
  });

  it("holds time still for a record that is a little out of order", async () => {
    expect(await timesOf(0, 2, 1.5, 3)).toEqual({ times: [0, 2, 2, 3], warning: "" });
  });

  it.each([
    ["one time far ahead", [0, 1, YEARS, 2], [0, 1, 1, 2], 3],
    ["one time far behind", [0, 1, -YEARS, 2], [0, 1, 1, 2], 3],
    ["a wild first time", [YEARS, 1, 2, 3], [0, 0, 1, 2], 2],
    ["a wild last time", [0, 1, YEARS], [0, 1, 1], 3],
    ["a clock that was set back", [0, 1, -3600, -3599], [0, 1, 1, 2], 3],
    ["a clock that was set years ahead", [0, 1, YEARS, YEARS + 1], [0, 1, 1, 2], 3],
  ])("carries on past %s, and says where", async (_, stamped, times, packet) => {
    expect(await timesOf(...stamped)).toEqual({
      times,
      warning: expect.stringContaining(`jumps at packet ${packet}`),
    });
  });

  it("ticks no body through a pause of days, even one that is out of range with a waypoint left", async () => {
    const session = Session.loggedIn()
      .server(
        0,
        create(DRUDGE, { at: {} }),
        position(DRUDGE, {}),
        position(DRUDGE, { x: 12 }, { position: 2 }),
      )
      .server(0, position(PLAYER, { x: 190 }, { teleport: 1 }))
      .until(500_000);
    const { manifest, worldAt, events } = await importCapture(session);
    expect([...worldAt().entities.values()].at(-1)?.queue?.depth).toBe(1);
    expect(manifest.frames).toBe(15_000_001);
    expect(events.findLast(({ type }) => type !== "network")?.frame).toBeLessThan(60);
  });

  it("refuses a capture with more frames than the limit, by name", async () => {
    const weeks = Array.from({ length: 120 }, (_, week) => week * 600_000);
    await expect(timesOf(...weeks)).rejects.toThrow(/packet 113: over the limit of 2,000,000,000 frames/);
  });
});
