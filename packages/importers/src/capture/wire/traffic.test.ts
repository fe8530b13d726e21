import { describe, expect, it } from "vitest";
import { Bytes } from "../testing/bytes";
import { importCapture } from "../testing/import-capture";
import { create, DRUDGE, opcode, ownPosition, playerCreate } from "../testing/messages";
import { fragmentsOf, gamePacket, Session } from "../testing/session";

const LONG_NAME = "0123456789".repeat(100);
const [first, second, third] = fragmentsOf(create(DRUDGE, { name: LONG_NAME }), 1) as [
  Uint8Array,
  Uint8Array,
  Uint8Array,
];
const small = (id: number, high = 0) => fragmentsOf(playerCreate(), id, high);
const messagesIn = async (session: Session) => (await importCapture(session)).source.messages;

describe("game traffic", () => {
  it("skips and counts other traffic, without a warning", async () => {
    const session = Session.loggedIn()
      .datagram(1, "server", new Uint8Array(40), { serverPort: 53 })
      .datagram(2, "server", gamePacket(0), { protocol: 6 });
    const { source, manifest } = await importCapture(session);
    expect(source).toMatchObject({ records: 4, messages: 3, skipped: 2, counts: { "other traffic": 2 } });
    expect(manifest.warnings).toEqual([]);
  });

  it("points to a server on other ports, and reads it when told", async () => {
    const session = Session.loggedIn({ serverPort: 9050 });
    const blind = await importCapture(session);
    expect(blind.events).toEqual([]);
    expect(blind.manifest.warnings.join()).toMatch(/9000-9013.*9050/);
    expect((await importCapture(session, { serverPorts: { from: 9050, to: 9051 } })).source.messages).toBe(3);
  });

  it("finds fragments after every optional header", async () => {
    const [before, after] = [8 + 16 + 32, 4 + 8 + 32 + 8 + 8 + 8 + 8 + 8 + 4 + 8 + 6];
    const headers = new Bytes().zeros(before).u32(2, 5, 6).u32(1, 7).zeros(after).done();
    const packet = gamePacket(0x0f7eff07, headers, ...small(1));
    const { source, of } = await importCapture(new Session().datagram(0, "server", packet));
    expect(of("player")).toHaveLength(1);
    expect(source.counts["retransmitted packets"]).toBe(1);
  });

  it("lists a bad packet and a bad message with their causes, and reads on", async () => {
    const session = new Session()
      .datagram(0, "server", new Uint8Array(30))
      .server(1, playerCreate().u32(0), opcode(0xf748), opcode(0x1234), playerCreate());
    const { source, of } = await importCapture(session);
    expect(source.problems).toEqual([
      { record: 1, cause: expect.stringContaining("size field") },
      { record: 2, cause: expect.stringContaining("PlayerCreate: 4 bytes are left over") },
      { record: 2, cause: expect.stringContaining("UpdatePosition: it ends") },
    ]);
    expect(of("message").map(({ name, decoded, fields }) => [name, decoded, fields])).toEqual([
      ["PlayerCreate", false, []],
      ["UpdatePosition", false, []],
      ["Unknown", false, []],
      ["PlayerCreate", true, []],
    ]);
  });

  it("takes the actions of one packet in the order sent", async () => {
    const { of } = await importCapture(
      Session.loggedIn().client(1, ownPosition({ x: 12 }, 2), ownPosition({ x: 11 }, 1)),
    );
    expect(of("command").map(({ place }) => place.x)).toEqual([11, 12]);
  });
});

describe("reassembly", () => {
  it("joins fragments by index, at the time of the last to arrive", async () => {
    const session = new Session()
      .fragments(0, "server", third, first)
      .fragments(1, "server", first)
      .fragments(2, "server", second);
    const { of, source } = await importCapture(session);
    expect(of("identity")).toMatchObject([{ name: LONG_NAME, time: 2, record: 3 }]);
    expect(source.counts["duplicate fragments"]).toBe(1);
  });

  it("tells messages apart by all 64 bits, their direction and their connection", async () => {
    const from = (serverPort: number) =>
      new Session()
        .fragments(0, "server", ...small(1))
        .datagram(0, "server", gamePacket(4, ...small(1)), { serverPort });
    expect(await messagesIn(from(9001))).toBe(1);
    expect(await messagesIn(from(9002))).toBe(2);
    expect(await messagesIn(from(9001).fragments(0, "server", ...small(1, 1)))).toBe(2);
    expect(await messagesIn(from(9001).fragments(0, "client", ...small(1)))).toBe(2);
  });

  it("forgets ids at a login request", async () => {
    const session = new Session()
      .fragments(0, "server", ...small(1))
      .datagram(1, "client", gamePacket(0x10000))
      .fragments(2, "server", ...small(1));
    expect(await messagesIn(session)).toBe(2);
  });

  it("reports a message that never completes, with the packet that began it", async () => {
    const { of, source } = await importCapture(
      new Session().until(0).fragments(1, "server", first, third).until(3),
    );
    expect(of("lost")).toMatchObject([{ received: 2, expected: 3, record: 2, begunAt: 30, frame: 90 }]);
    expect(source).toMatchObject({ messages: 0, counts: { "incomplete messages": 1 } });
  });
});
