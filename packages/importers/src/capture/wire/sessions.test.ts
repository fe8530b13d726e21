import { readdirSync, readFileSync } from "node:fs";
import {
  type ImportOptions,
  toFrame,
  toGuid,
  type WorldEvent,
  worldFrom,
  worldState,
} from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { describe, expect, it } from "vitest";
import { importInputs } from "../../import-inputs";
import { bytesInput } from "../../reading/bytes";
import { type Imported, importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { DRUDGE, PLAYER } from "../testing/messages";
import { fragmentsOf, gamePacket, numbered, type Route, Session } from "../testing/session";
import { skirmish } from "../testing/skirmish";

const OTHER = 0x5000000b;
const playerX = ({ worldAt }: Imported, guid: number) => worldAt().entities.get(toGuid(guid))?.body?.place.x;
const walker = (clientPort: number, guid: number, seconds: number, x: number) =>
  Session.loggedIn({ clientPort }, { guid, name: `Walker ${x}`, seconds }).client(
    seconds + 2,
    say.ownPosition({ x }),
  );

describe("two clients in one capture", () => {
  const capture = () => Session.merged(walker(50001, PLAYER, 0, 60), walker(50002, OTHER, 1, 100));

  it("follows the first, and names the other", async () => {
    const imported = await importCapture(capture());
    expect([playerX(imported, PLAYER), playerX(imported, OTHER)]).toEqual([60, undefined]);
    expect(imported.manifest.players).toEqual([
      { guid: PLAYER, name: "Walker 60" },
      { guid: OTHER, name: "Walker 100" },
    ]);
    expect(imported.manifest.warnings).toEqual([
      expect.stringContaining("also holds 0x5000000B (Walker 100)"),
    ]);
    expect(imported.source.counts).toMatchObject({ "duplicate fragments": 0, "packets of other clients": 3 });
  });

  it("follows the one that is chosen, by the same clock", async () => {
    const imported = await importCapture(capture(), { player: OTHER });
    expect([playerX(imported, PLAYER), playerX(imported, OTHER)]).toEqual([undefined, 100]);
    expect(imported.of("marker")).toMatchObject([{ kind: "login", frame: 30 }]);
    expect(imported.manifest).toMatchObject({ warnings: [], startTime: 1_700_000_000 });
  });

  it("refuses a player that it lacks, and says which it has", async () => {
    await expect(importCapture(capture(), { player: 0x50000099 })).rejects.toThrow(
      /0x50000099.*0x5000000A.*0x5000000B/,
    );
  });

  it("keeps both when they are sent the same bytes at the same moment", async () => {
    const twins = [PLAYER, OTHER].map((guid, index) =>
      Session.loggedIn({ clientPort: 50001 + index }, { guid }).server(1, say.create(DRUDGE, { at: {} })),
    );
    expect(
      (await importCapture(Session.merged(...twins), { player: OTHER })).of("identity", DRUDGE),
    ).toHaveLength(1);
  });

  it("is not led astray by a launcher that asks whether the server is up", async () => {
    const ping = new Session({ clientPort: 40000 }).datagram(0, "client", gamePacket(0x10000));
    const imported = await importCapture(Session.merged(ping, walker(50001, PLAYER, 1, 60)));
    expect([playerX(imported, PLAYER), imported.manifest.warnings]).toEqual([60, []]);
  });

  it("says so when it leaves out a client that names no player", async () => {
    const nameless = new Session({ clientPort: 40000 }).client(0, say.ownPosition({}));
    const { manifest } = await importCapture(Session.merged(nameless, walker(50001, PLAYER, 1, 60)));
    expect(manifest.warnings).toEqual([expect.stringContaining("1 other client is left out")]);
  });
});

describe("a later session of the same player", () => {
  const logins = async (session: Session, options?: ImportOptions) => {
    const { of, source, manifest } = await importCapture(session, options);
    expect(source.counts["duplicate fragments"]).toBe(0);
    return [of("marker").filter(({ kind }) => kind === "login").length, manifest.players?.length];
  };

  it("goes on in the same recording from a new port", async () => {
    const session = Session.merged(walker(50001, PLAYER, 0, 60), walker(50002, PLAYER, 10, 60));
    expect(await logins(session)).toEqual([2, 1]);
    expect(await logins(session, { player: PLAYER })).toEqual([2, 1]);
  });

  it("is told by its packet numbers where the logger left the handshake out", async () => {
    const session = new Session();
    for (const start of [0, 10]) {
      session.datagram(start, "server", numbered(2, gamePacket(4, ...fragmentsOf(say.playerCreate(), 1))));
      session.datagram(start + 1, "server", numbered(50, gamePacket(2)));
    }
    expect(await logins(session)).toEqual([2, 1]);
  });

  it("loses no message to an id that the session before used", async () => {
    const session = new Session()
      .fragments(0, "server", ...fragmentsOf(say.useDone(1), 7))
      .fragments(900, "server", ...fragmentsOf(say.useDone(2), 7));
    expect((await importCapture(session)).of("message")).toHaveLength(2);
  });

  it("stays with a client that changes character, unless one was chosen", async () => {
    const session = Session.loggedIn()
      .server(5, say.opcode(0xf653))
      .client(6, say.opcode(0xf7c8))
      .server(7, say.playerCreate(OTHER));
    expect(await logins(session)).toEqual([2, 2]);
    expect(await logins(session, { player: PLAYER })).toEqual([1, 2]);
    expect((await importCapture(session, { player: OTHER })).of("player")).toMatchObject([{ guid: OTHER }]);
  });
});

it.each<[string, Route]>([
  ["on two interfaces", {}],
  ["before and after its server's address is translated", { serverAddress: [172, 18, 0, 3] }],
  ["on both sides of a proxy", { serverAddress: [172, 18, 0, 3], clientPort: 41000 }],
])("counts a datagram once that is seen %s", async (_, route) => {
  const session = (way?: Route) => Session.loggedIn(way).client(1, say.use(DRUDGE));
  const { source, manifest } = await importCapture(Session.merged(session(), session(route)));
  expect(source).toMatchObject({
    messages: 4,
    counts: { "datagrams seen twice": 3, "duplicate fragments": 0 },
  });
  expect(manifest.warnings).toEqual([]);
});

it("reads IPv6 as it does IPv4", async () => {
  const events = async (route: Route) =>
    (await importCapture(Session.loggedIn(route).pcap({ linkType: 101 }))).events;
  expect(await events({ ipv6: true })).toEqual(await events({}));
});

it("makes a marker of a comment, beside a line that is shared only by choice", async () => {
  const { of } = await importCapture(
    Session.loggedIn().until(2).comment("Stutter\nhere – é").until(3).pcapng(),
  );
  expect(of("marker").at(-1)).toMatchObject({
    kind: "comment",
    label: "Stutter here – é",
    frame: 60,
    record: 3,
  });
  expect(of("log")).toMatchObject([{ known: false, text: "Stutter\nhere – é" }]);
});

describe("the parts of a ring buffer", () => {
  async function open(files: [string, Uint8Array][]) {
    const events: WorldEvent[] = [];
    const inputs = files.map(([name, bytes]) => bytesInput(name, bytes));
    const manifest = await importInputs(inputs, { options: {}, emit: (event) => events.push(event) });
    const at = (frame: number) =>
      worldState(worldFrom(events.filter((event) => event.frame <= frame)), toFrame(frame), null);
    return { manifest, states: [20, 40, manifest.frames].map(at) };
  }
  function parts(...names: [string, string]): [string, Uint8Array][] {
    const [first, second] = [skirmish(), skirmish()];
    first.sent.splice(4);
    second.sent.splice(0, 4);
    return [
      [names[0], first.pcap()],
      [names[1], second.pcap()],
    ];
  }

  it.each<[string, string]>([
    ["ring_00001_20260101120000.pcap", "ring_00002_20260101120001.pcap"],
    ["ring.pcap", "ring.pcap1"],
    ["ring.pcap9", "ring.pcap0"],
  ])("open as one session: %s and %s", async (...names) => {
    const { manifest, states } = await open(parts(...names));
    expect(states).toEqual((await open([["whole.pcap", skirmish().pcap()]])).states);
    expect(manifest.sources.map(({ records }) => records)).toEqual([4, 4]);
    expect(manifest.warnings).toEqual([]);
  });

  it("say when one is missing", async () => {
    const { manifest } = await open(
      parts("ring_00001_20260101120000.pcap", "ring_00003_20260101120001.pcap"),
    );
    expect(manifest.warnings).toEqual([expect.stringContaining("The part before this one is missing")]);
  });

  it("are not captures that someone numbered", async () => {
    expect((await open(parts("bug1.pcap", "bug2.pcap"))).manifest.leftOut).toHaveLength(1);
  });

  it.skipIf(!hasRealData)("give the states of the whole, as dumpcap writes them", async () => {
    const file = (...path: string[]): [string, Uint8Array] => [
      path.join("/"),
      readFileSync(realData("cases", "captures", "split", ...path)),
    ];
    const ring = readdirSync(realData("cases", "captures", "split", "ring")).map((name) =>
      file("ring", name),
    );
    expect((await open(ring)).states).toEqual((await open([file("whole.pcap")])).states);
  });
});
