import { eventToLine } from "@dreamscope/core";
import { expect, it } from "vitest";
import { Bytes } from "./testing/bytes";
import { importCapture } from "./testing/import-capture";
import { action, create, gameEvent, opcode, PLAYER, playerCreate } from "./testing/messages";
import { gamePacket, SERVER_ADDRESS, Session } from "./testing/session";

const SECRETS = {
  account: "my-account",
  password: "hunter2!",
  cookie: "C00K1E!!",
  ownChat: "meet me at the portal",
  heardChat: "selling pyreals",
};

function sessionWithSecrets(): Session {
  const { account, password, cookie, ownChat, heardChat } = SECRETS;
  const cookieHeader = (flag: number, bytes: number) =>
    gamePacket(
      flag,
      new Bytes()
        .text(cookie)
        .zeros(bytes - 8)
        .done(),
    );
  return new Session()
    .datagram(0, "client", gamePacket(0x10000, new Bytes().string(account).string(password).done()))
    .datagram(0, "server", cookieHeader(0x40000, 32))
    .datagram(0, "client", cookieHeader(0x80000, 8))
    .datagram(0, "server", cookieHeader(0x800, 32))
    .datagram(0, "client", cookieHeader(0x20000, 8))
    .server(1, opcode(0xf658).string(account))
    .client(1, opcode(0xf656).string(account), opcode(0xf657).u32(PLAYER).string(account))
    .client(1, opcode(0xf657).u32(PLAYER).string(account).text(password))
    .server(2, playerCreate(), create(PLAYER, { name: "Asheron", at: {} }))
    .client(3, action(0x15).string(ownChat))
    .server(
      4,
      ...[0xf7de, 0x2bb, 0x2bc].map((type) => opcode(type).string(heardChat)),
      ...[0x2bd, 0x1ac, 0x1ad].map((type) => gameEvent(type).string(heardChat)),
      gameEvent(0x28b).u32(1).string(heardChat),
      opcode(0x19e).string(heardChat).u32(PLAYER, 0),
      opcode(0xf7dc).string(account),
    )
    .datagram(5, "client", new Bytes().text(password).done());
}

it("lets no password, cookie, account name, chat or address out of a capture", async () => {
  const bytes = sessionWithSecrets().pcap();
  const { events, manifest } = await importCapture(bytes);
  const output = events.map(eventToLine).join() + JSON.stringify(manifest);
  expect(output).toContain("Asheron");
  expect(manifest.sources[0]?.problems).toHaveLength(2);
  for (const secret of Object.values(SECRETS)) {
    const word = Buffer.from(secret).readUInt32LE();
    expect(Buffer.from(bytes).includes(secret)).toBe(true);
    for (const spelling of [secret, String(word), word.toString(16).toUpperCase()])
      expect(output).not.toContain(spelling);
  }
  expect(output).not.toContain(SERVER_ADDRESS.join("."));
  expect(output).not.toContain(String(Buffer.from(SERVER_ADDRESS).readUInt32BE()));
});

it("marks the moment at which the player typed", async () => {
  const { of } = await importCapture(sessionWithSecrets());
  expect(of("marker").filter(({ kind }) => kind === "chat")).toMatchObject([{ frame: 90, record: 10 }]);
});
