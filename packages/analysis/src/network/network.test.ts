import type { Draft } from "@dreamscope/core";
import { expect, it } from "vitest";
import { at } from "../testing/check-events";
import { recordingOf, walk } from "../testing/recordings";
import { NETWORK_LANE_BITS, type Network, networkLane, networkSeries, readNetwork } from "./network";

const QUIET = {
  packetsIn: 1,
  packetsOut: 1,
  bytesIn: 20,
  bytesOut: 20,
  lostPackets: 0,
  resendRequests: 0,
  retransmissions: 0,
};
const second = (index: number, more: Partial<Draft<"network">> = {}) =>
  at(index * 30 + 29, { type: "network", ...QUIET, ...more });
const events = [
  second(0),
  second(1, { roundTripMs: 100 }),
  second(3, { roundTripMs: 900, lostPackets: 2, resendRequests: 1, bytesIn: 500 }),
  second(4, { roundTripMs: 120, retransmissions: 2 }),
].flat();
const read = async () => (await readNetwork(await recordingOf(events))) as Network;
const RANGE = { from: 0, to: 179 };

it("sums a capture up, with the median round trip, and knows nothing of another recording", async () => {
  expect((await read()).totals).toMatchObject({
    resendRequests: 1,
    retransmissions: 2,
    roundTripMs: 120,
    bytesIn: 560,
  });
  expect(await readNetwork(await recordingOf(walk()))).toBeNull();
});

it("plots a silent second as no bytes, holds a round trip until the next, and leaves the rest unknown", async () => {
  const network = await read();
  expect([...networkSeries(network, "bytesIn", RANGE, 6).max]).toEqual([20, 20, 0, 500, 20, Number.NaN]);
  expect([...networkSeries(network, "roundTripMs", RANGE, 6).max]).toEqual([
    Number.NaN,
    100,
    100,
    900,
    120,
    Number.NaN,
  ]);
  const { min, max } = networkSeries(network, "roundTripMs", RANGE, 1);
  expect([min[0], max[0]]).toEqual([100, 900]);
});

it("makes a lane at any zoom", async () => {
  const { traffic, slow, lost, resendRequest, retransmission } = NETWORK_LANE_BITS;
  const bad = traffic | slow | lost | resendRequest;
  expect([...networkLane(await read(), RANGE, 6)]).toEqual([
    traffic,
    traffic,
    0,
    bad,
    traffic | retransmission,
    0,
  ]);
  expect([...networkLane(await read(), { from: 119, to: 120 }, 4)]).toEqual([
    bad,
    bad,
    traffic | retransmission,
    traffic | retransmission,
  ]);
});
