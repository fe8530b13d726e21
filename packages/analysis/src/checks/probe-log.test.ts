// The C# client's two gates, decided from its probe lines alone.
import { importText } from "@dreamscope/importers/testing/import-files";
import { describe, expect, it } from "vitest";
import { checkEvents } from "../testing/check-events";

const point = (x, z = 5) => `(${x.toFixed(3)},7.000,${z.toFixed(3)})`;

/** A packet at `x` for a body at `body`. The player stands at x = 0. */
function up(t, x, body, more = {}) {
  const pairs = {
    wireGrounded: "True",
    disp: x < 96 ? "Interpolate" : "SetPositionSimple",
    playerDist: x.toFixed(2),
    bodyToTarget: Math.abs(x - body).toFixed(3),
    willBeDrTicked: "True",
    firstUpAtEntry: "False",
    contact: "True",
    wirePos: point(x),
    bodyPos: point(body),
    queueDepth: 0,
    ...more,
  };
  return `[remote-slide-up] guid=0x80000005 t=${t} ${Object.entries(pairs)
    .map((pair) => pair.join("="))
    .join(" ")}`;
}
const enqueue = (t) => `[remote-slide-enq] guid=0x80000005 t=${t} queueDepth=1`;
const snap = (t, x) =>
  `[remote-slide-snap] producer=ap87-4m guid=0x80000005 t=${t} target=${point(x)} queueDepth=0`;

async function check(...lines) {
  const { checks, findings } = checkEvents((await importText(`${lines.join("\n")}\n`)).events);
  return {
    failed: findings.filter(({ accepted }) => !accepted).map(({ check, message }) => `${check}: ${message}`),
    passed: checks.filter(({ status }) => status === "passed").map(({ id }) => id),
  };
}

describe("a run out and back", () => {
  const out = [up(0, 95, 94), enqueue(0), up(200, 97, 95, { queueDepth: 1 }), up(400, 98, 97)];

  it("passes when each packet is routed by its distance", async () => {
    const { failed, passed } = await check(...out, up(600, 95.5, 98), enqueue(600));
    expect(failed).toEqual([]);
    expect(passed).toEqual(
      expect.arrayContaining(["route/wrong-arm", "symptom/jolt", "far-snap/queue-survived"]),
    );
  });

  it.each([
    ["Interpolate past 96 m", [up(0, 97, 96, { disp: "Interpolate" })], /logged as Interpolate.*97.00 m/],
    [
      "the same for a body in the air",
      [up(0, 97, 96, { disp: "Interpolate", contact: "False" })],
      /as Interpolate/,
    ],
    [
      "a far snap at 50 m",
      [up(0, 50, 49, { disp: "SetPositionSimple" })],
      /as SetPositionSimple.*inside 96 m/,
    ],
    ["a mid-air packet that is routed", [up(0, 50, 49, { wireGrounded: "False" })], /not grounded/],
    ["a packet queued 9 m from the body", [up(0, 50, 41), enqueue(0)], /queued 9.00 m/],
    ["a snap of 1 m", [up(0, 50, 49), snap(0, 50)], /snapped to, 1.00 m/],
  ])("fails %s", async (_, lines, message) => {
    expect((await check(...lines)).failed).toEqual([expect.stringMatching(message)]);
  });

  it("allows for a distance that was rounded up to 96.00", async () => {
    expect((await check(up(0, 95.996, 95))).failed).toEqual([]);
  });

  it("fails a body that is fetched from far behind as it comes back", async () => {
    const { failed } = await check(...out, up(600, 95.5, 110), snap(600, 95.5));
    expect(failed).toContainEqual(expect.stringMatching(/^symptom\/jolt.*jumped 14.50 m/));
  });
});

describe("a teleport", () => {
  const teleport = ({ hookRan = "True", depthAfter = 0 }) =>
    check(
      up(0, 20, 18),
      enqueue(0),
      up(200, 20, 19, { disp: "SetPosition", queueDepth: 1, wirePos: point(20, 15) }),
      `[remote-teleport] guid=0x80000005 cause=teleport-ts hookRan=${hookRan} placement=Committed`,
      up(1200, 20, 20, { queueDepth: depthAfter, wirePos: point(20, 15), bodyPos: point(20, 15) }),
    );

  it("passes with a queue before it and none after, though it goes straight up", async () => {
    const { failed, passed } = await teleport({});
    expect(failed).toEqual([]);
    expect(passed).toEqual(expect.arrayContaining(["teleport/hook", "far-snap/queue-survived"]));
  });

  it("fails without its hook, or with a queue that is still there at the next packet", async () => {
    expect((await teleport({ hookRan: "False" })).failed).toEqual([expect.stringMatching(/^teleport\/hook/)]);
    expect((await teleport({ depthAfter: 1 })).failed).toEqual([
      expect.stringMatching(/^far-snap\/queue-survived/),
    ]);
  });

  it("of the local player owes its hook only once it is placed", async () => {
    const line = (status) => `[local-tp] status=${status} dest=0x7F7F0100 hookTail=skipped leash=armed`;
    expect((await check(line("Deferred"))).failed).toEqual([]);
    expect((await check(line("Committed"))).failed).toEqual([expect.stringMatching(/^teleport\/hook/)]);
  });
});
