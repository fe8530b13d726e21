import { readFileSync } from "node:fs";
import { type Draft, toGuid } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { importCapture } from "@dreamscope/importers/capture/testing/import-capture";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { CHEST, DRUDGE, PLAYER, SWORD } from "@dreamscope/importers/capture/testing/messages";
import { gamePacket, Session } from "@dreamscope/importers/capture/testing/session";
import { expect, it } from "vitest";
import { at } from "../testing/check-events";
import { recordingOf, walk } from "../testing/recordings";
import { readStory } from "./story";

const storyOf = async (capture: Session | Uint8Array) =>
  readStory(await recordingOf((await importCapture(capture)).events));
const linesAfterLogin = async (session: Session) => (await storyOf(session)).slice(1).map(({ text }) => text);
const withDrudge = () => Session.loggedIn().server(0, say.create(DRUDGE, { at: {} }));

it("tells of the login, a teleport with where to, a disconnect and the logout", async () => {
  const session = Session.loggedIn()
    .server(1, say.position(PLAYER, {}))
    .server(
      2,
      say.teleport(),
      say.position(PLAYER, { cell: 0x01f10105, y: -20 }, { position: 2, teleport: 1 }),
    )
    .client(9, say.loginComplete())
    .server(10, say.opcode(0xf653))
    .datagram(11, "client", gamePacket(0x8000));
  expect(await storyOf(session)).toMatchObject([
    { frame: 0, kind: "login", guid: PLAYER, text: "Asheron logged in" },
    {
      frame: 60,
      until: 270,
      kind: "teleport",
      text: "Teleport to indoor cell 0x01F10105",
      place: { y: -20 },
    },
    { frame: 300, kind: "logout", text: "Asheron logged out" },
    { frame: 330, kind: "disconnect", text: "The client closed the connection" },
  ]);
});

it("tells how each fight ended", async () => {
  const fight = () =>
    withDrudge()
      .client(1, say.attack(DRUDGE))
      .server(2, say.hitEvent("Drudge", 8), say.hurtEvent("Drudge", 3));
  expect(
    await linesAfterLogin(
      fight().server(3, say.movement(DRUDGE, 0x11, 1), say.killEvent("You split Drudge apart!")),
    ),
  ).toEqual(["Fight with Drudge: the player killed it (8 damage dealt, 3 taken)", "Drudge died"]);
  expect(
    await linesAfterLogin(fight().server(3, say.movement(PLAYER, 0x11, 1), say.playerKilled(PLAYER, DRUDGE))),
  ).toEqual(["Fight with Drudge: the player died (8 damage dealt, 3 taken)", "Asheron was killed by Drudge"]);
  expect(await linesAfterLogin(fight().server(60, say.hurtEvent("Drudge", 1)))).toEqual([
    "Fight with Drudge: neither died (8 damage dealt, 3 taken)",
    "Fight with Drudge: neither died (1 damage taken)",
  ]);
  expect(await linesAfterLogin(withDrudge().server(1, say.hurtEvent("Wasp", 2)))).toEqual([
    "Fight with Wasp, which the client does not hold: neither died (2 damage taken)",
  ]);
});

it("tells what was taken from a chest as one line, and nothing of what is moved within the packs", async () => {
  const session = Session.loggedIn().server(0, say.create(CHEST, { name: "Chest", at: {}, behaviour: 0x4 }));
  const items = [1, 2, 3, 4, 5, 6].map((index) => SWORD + index);
  session.server(1, say.contentsEvent(CHEST, items), ...items.map((item) => say.createItem(item, CHEST)));
  for (const item of items.slice(1))
    session.client(2, say.requestPut(item, PLAYER)).server(2, say.putEvent(item, PLAYER));
  session.client(3, say.requestPut(SWORD + 1, PLAYER)).server(3, say.failedEvent(SWORD + 1, 1));
  session.client(4, say.requestPut(SWORD + 2, PLAYER)).server(4, say.putEvent(SWORD + 2, PLAYER));
  expect(await linesAfterLogin(session)).toEqual(["Took Arrow, Arrow, Arrow and 2 more from Chest"]);
});

it("takes a teleport's destination from OpenAC's log, where a login is no teleport", async () => {
  const reveal = (text: string): Draft[] => [
    { type: "log", tag: "portal", known: true, text, fields: [] },
    { type: "portal", guid: toGuid(PLAYER), edge: "entered" },
  ];
  const events = [
    ...at(0, ...reveal("portal: reveal 1 Login to 0xA9B40013")),
    ...at(90, ...reveal("portal: reveal 2 Portal to 0x33D90008")),
  ];
  expect(await readStory(await recordingOf(events))).toMatchObject([
    { frame: 90, text: "Teleport to cell 0x33D90008" },
  ]);
});

it("is empty where nothing of the kind happens", async () => {
  expect(await readStory(await recordingOf(walk()))).toEqual([]);
});

it.skipIf(!hasRealData)("tells the academy's story", { timeout: 60_000 }, async () => {
  const story = await storyOf(readFileSync(realData("pcap", "training-academy.pcap")));
  const of = (kind: string) => story.filter((entry) => entry.kind === kind);
  expect(of("teleport").map(({ place }) => place?.cell)).toEqual([0x7303021e, 0x730302c3, 0x33d90008]);
  expect(of("fight").filter(({ text }) => text.includes("the player killed it"))).toHaveLength(9);
  expect([of("login").length, of("disconnect").length]).toEqual([1, 0]);
});
