import { describe, expect, it } from "vitest";
import { Bytes } from "../testing/bytes";
import { importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { DRUDGE } from "../testing/messages";
import { fragmentsOf, gamePacket, numbered, Session } from "../testing/session";

const [RESENT, NUMBERED, ASK, REFUSE, ERROR] = [0x3, 0x2, 0x1000, 0x2000, 0x200000];
const plain = (sequence: number, flags = NUMBERED) => numbered(sequence, gamePacket(flags));
const listing = (flag: number, ...sequences: number[]) =>
  gamePacket(flag, new Bytes().u32(sequences.length, ...sequences).done());
const failure = gamePacket(ERROR, new Bytes().u32(0x1234, 8).done());

describe("the network", () => {
  it.each([
    ["retail, which says how long it held the echo", 1.5, 125],
    ["ACE, which sends the difference of the clocks", 277_607_744, 1625],
  ])("has the round trip to %s", async (_, held, roundTripMs) => {
    const session = Session.loggedIn()
      .datagram(1, "client", gamePacket(0x2000000, new Bytes().f32(40).done()))
      .datagram(2.625, "server", gamePacket(0x4000000, new Bytes().f32(40, held).done()));
    expect((await importCapture(session)).of("network").map((each) => each.roundTripMs)).toEqual([
      undefined,
      undefined,
      roundTripMs,
    ]);
  });

  it("counts a packet as lost if it is sent again, and not if it only comes out of turn", async () => {
    const session = Session.loggedIn()
      .datagram(1, "server", plain(3))
      .datagram(1.2, "server", plain(2))
      .datagram(2, "server", plain(5))
      .datagram(2.2, "client", listing(ASK, 4))
      .datagram(2.4, "server", plain(4, RESENT));
    expect((await importCapture(session)).of("network").slice(1)).toMatchObject([
      { frame: 59, lostPackets: 0, packetsIn: 2, bytesIn: 40, packetsOut: 0 },
      { frame: 72, lostPackets: 1, resendRequests: 1, retransmissions: 1, bytesOut: 28 },
    ]);
  });

  it("follows each packet that is asked for to its end", async () => {
    const session = Session.loggedIn()
      .datagram(1, "client", listing(ASK, 2, 3, 4))
      .datagram(2, "server", plain(2, RESENT))
      .datagram(2, "server", listing(REFUSE, 3))
      .datagram(3, "client", listing(ASK, 4))
      .datagram(4, "server", plain(4, 0));
    const ends = (await importCapture(session)).of("resend").filter(({ stage }) => stage !== "requested");
    expect(ends).toMatchObject([
      { packet: 2, stage: "received", direction: "server" },
      { packet: 3, stage: "refused" },
      { packet: 4, stage: "unanswered", requests: 2, begunAt: 30 },
    ]);
  });

  it("marks a disconnect, unless the world has moved to another server", async () => {
    const moved = gamePacket(4, ...fragmentsOf(say.useDone(), 1));
    const session = Session.loggedIn()
      .datagram(1, "server", moved, { serverPort: 9004 })
      .datagram(2, "server", failure)
      .datagram(3, "server", failure, { serverPort: 9004 })
      .datagram(4, "client", failure, { serverPort: 9004 });
    const { of } = await importCapture(session);
    expect(of("disconnect")).toMatchObject([
      { connection: 1, inUse: false },
      { connection: 2, inUse: true, cause: "error", error: 0x1234, direction: "server" },
    ]);
    expect(of("marker").filter(({ kind }) => kind === "disconnect")).toMatchObject([{ frame: 90 }]);
  });
});

it("says why each position was stale", async () => {
  let id = 100;
  const carrying = (sequence: number, flags: number, ...stamps: number[]) =>
    numbered(
      sequence,
      gamePacket(
        flags | 4,
        ...stamps.flatMap((position) => fragmentsOf(say.position(DRUDGE, {}, { position }), ++id)),
      ),
    );
  const session = Session.loggedIn().server(0, say.create(DRUDGE, { at: {}, position: 5 }));
  const packets = [
    carrying(2, 0, 4),
    carrying(3, 0, 7, 6),
    carrying(6, 0, 20),
    carrying(4, 1, 10),
    carrying(5, 0, 11),
    carrying(7, 0, 20),
    carrying(8, 0, 12),
  ];
  for (const packet of packets) session.datagram(1, "server", packet);
  const refused = (await importCapture(session)).of("position").filter(({ gate }) => gate === "Rejected");
  expect(refused.map(({ staleCause }) => staleCause)).toEqual([
    "create",
    "same-datagram",
    "retransmitted",
    "out-of-turn",
    "repeated",
    undefined,
  ]);
});

it("lists a message that it does not decode by its inner opcode, with none of its content", async () => {
  const { of } = await importCapture(Session.loggedIn().server(1, say.gameEvent(0xc9).u32(DRUDGE, 7)));
  expect(of("message").at(-1)).toMatchObject({
    ...{ direction: "server", opcode: 0xc9, outerOpcode: 0xf7b0, name: "IdentifyObjectResponse" },
    ...{ size: 24, decoded: false, fields: [], guid: undefined },
  });
});
