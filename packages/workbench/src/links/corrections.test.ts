import { toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, encodeLink, packSlice, takePin, unpackSlice } from "@dreamscope/evidence";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { Session } from "@dreamscope/importers/capture/testing/session";
import { bytesSource } from "@dreamscope/recording";
import { expect, it } from "vitest";
import { openableFrom, openInputs } from "../open-inputs";
import { embedSlice } from "./embed";
import { makeLink } from "./make-link";
import { pinSourceOf } from "./pin-source";
import { createVerifier } from "./verify-link";

const [DRUDGE, STRANGER] = [toGuid(say.DRUDGE), toGuid(0x80000099)];
const session = Session.loggedIn()
  .server(0, say.create(DRUDGE, { at: { x: 20 } }))
  .server(1, say.position(DRUDGE, { x: 21 }), say.position(STRANGER, { x: 12 }))
  .server(9, say.position(say.PLAYER, { cell: 0x11220001 }, { teleport: 1 }))
  .until(60);
const file = await openableFrom(bytesSource(session.pcap(), "left.pcap"));
const opened = await openInputs([file]);
const link = await makeLink(opened, {}, { view: DEFAULT_VIEW, pins: [], notes: [] });
const verify = createVerifier({ files: [file] });
const pinOf = (guid, path, frame) =>
  takePin(pinSourceOf(opened.recording), { frame: toFrame(frame), subject: { kind: "entity", guid }, path });

function verifyAsOlder(pins, slice?) {
  const inputs = link.data.inputs.map((input) => ({ ...input, importerVersion: 1 }));
  return verify(encodeLink({ ...link, data: { ...link.data, id: "0".repeat(64), inputs, slice }, pins }));
}

it("says that the client had forgotten an object which the older importer kept", async () => {
  const pin = await pinOf(DRUDGE, "serverPosition.x", 200);
  expect((await verifyAsOlder([pin])).status).toBe("verified");
  expect(await verifyAsOlder([{ ...pin, frame: 1500 }])).toMatchObject({
    status: "failed",
    message: expect.stringContaining("the client forgot this object at frame 1020"),
  });
});

it("says that an object which is not created takes no arm", async () => {
  const pin = {
    ...(await pinOf(STRANGER, "arm", 40)),
    value: "SteadyStateInterpolate",
    provenance: "modelled",
  };
  expect((await verifyAsOlder([pin])).message).toMatch(/changed with the importer .* not created yet/);
});

it("finds no excuse for a value that is simply wrong", async () => {
  const pin = { ...(await pinOf(DRUDGE, "serverPosition.x", 200)), value: 3 };
  expect((await verifyAsOlder([pin])).message).toMatch(/pinned as 3, but is 21$/);
});

it("holds a value that is unknown to both importers, and a delta that only has another number", async () => {
  const unknown = { ...(await pinOf(STRANGER, "route.jump", 40)), provenance: "modelled" };
  const delta = await pinOf(DRUDGE, "last.delta", 200);
  const renumbered = { ...delta, value: { ...delta.value, sequence: 1 } };
  expect((await verifyAsOlder([unknown, renumbered])).status).toBe("verified");
  for (const pin of [unknown, renumbered])
    expect((await verify(encodeLink({ ...link, pins: [pin] }))).status).toBe("failed");
});

it("takes a slice that still holds a forgotten object, unless a position in it was never recorded", async () => {
  const view = { ...DEFAULT_VIEW, frame: toFrame(200), entity: DRUDGE };
  const slice = unpackSlice((await embedSlice(opened.recording, { ...link, view })).link.data.slice);
  const later = { ...slice, choice: { ...slice.choice, range: { from: 1500, to: 1590 } } };
  expect((await verifyAsOlder([], packSlice(later))).status).toBe("verified");
  const events = slice.events.map((event) =>
    event.type === "position" ? { ...event, place: { ...event.place, x: 5 } } : event,
  );
  expect((await verifyAsOlder([], packSlice({ ...later, events }))).message).toMatch(/slice disagrees/);
});
