import { MEASURES, toGuid } from "@dreamscope/core";
import { expect, it } from "vitest";
import { importCapture } from "../testing/import-capture";
import * as say from "../testing/messages";
import { DRUDGE } from "../testing/messages";
import { Session } from "../testing/session";

const onLedge = () =>
  Session.loggedIn().server(
    0,
    say.create(DRUDGE, { at: { z: 14 } }),
    say.position(DRUDGE, { z: 14 }),
    say.movement(DRUDGE, 7, 1),
  );

async function drudgeAt(session: Session, seconds: number) {
  const world = (await importCapture(session)).worldAt(seconds);
  const drudge = world.entities.get(toGuid(DRUDGE));
  return { ...drudge, jump: drudge && MEASURES["route.jump"].read(drudge, world) };
}

it("has no body for a creature that falls off a ledge, and no snap when it lands", async () => {
  const session = onLedge()
    .server(1, say.position(DRUDGE, { y: 14, z: 9 }, { position: 2, grounded: false }))
    .server(2, say.position(DRUDGE, { y: 17, z: 0 }, { position: 3 }));
  expect(await drudgeAt(session, 1.9)).toMatchObject({
    body: undefined,
    presence: { noBody: "falling" },
    jump: undefined,
  });
  const landed = await drudgeAt(session, 2);
  expect(landed).toMatchObject({
    body: { place: { z: 0 } },
    route: { arm: "AirborneSnap" },
    jump: undefined,
  });
  expect(landed.presence?.noBody).toBeUndefined();
});

it("shows no snap for a fall between two grounded packets", async () => {
  const session = onLedge().server(1.5, say.position(DRUDGE, { y: 16, z: 0 }, { position: 2 }));
  expect(await drudgeAt(session, 1.5)).toMatchObject({
    body: { place: { z: 0 } },
    route: { effect: undefined },
    jump: undefined,
  });
});

it("shows no snap after a packet that is off the ground at the very edge", async () => {
  const session = onLedge()
    .server(1, say.position(DRUDGE, { y: 14, z: 14 }, { position: 2, grounded: false }))
    .server(3, say.position(DRUDGE, { y: 14, z: 0 }, { position: 3 }));
  expect(await drudgeAt(session, 3)).toMatchObject({ route: { arm: "AirborneSnap" }, jump: undefined });
});

it("still shows the snap of a creature that the server drops where it stands", async () => {
  const session = onLedge()
    .server(0, say.movement(DRUDGE, 3, 2))
    .server(1, say.position(DRUDGE, { z: 0 }, { position: 2 }));
  expect(await drudgeAt(session, 1)).toMatchObject({ route: { effect: "snapped" }, jump: 14 });
});

it("keeps the body of a creature that jumps up", async () => {
  const session = onLedge().server(
    1,
    say.position(DRUDGE, { y: 14, z: 16 }, { position: 2, grounded: false }),
  );
  expect((await drudgeAt(session, 1)).body?.place.z).toBe(14);
});

it("does not leave a collision shadow where a body was", async () => {
  const session = onLedge().until(2);
  expect((await drudgeAt(session, 0)).presence?.shadow).toMatchObject({ y: 10 });
  expect(await drudgeAt(session, 1)).toMatchObject({
    body: { place: { y: expect.closeTo(14, 0) } },
    presence: { solid: true },
  });
  expect((await drudgeAt(session, 1)).presence?.shadow).toBeUndefined();
});
