import { expect, it } from "vitest";
import { identify, shiftFrom } from "./identity";

const file = (sha256, format, bytes = 10) => ({
  name: `${sha256}.bin`,
  sha256,
  format,
  bytes,
  importerVersion: 1,
});
const [CAPTURE, PART, LOG, DUMP] = [
  file("c", "pcap"),
  file("p", "pcap", 20),
  file("l", "openac-log"),
  file("d", "cell-dump"),
];
const PLAYERS = [{ guid: 1 }, { guid: 2 }];

const identityOf = (inputs, { options = {}, ...manifest } = {}, data = { id: "id" }) =>
  identify({ ...data, inputs, options }, { frames: 100, frameRate: 30, options, ...manifest });

it("tells the players of one capture apart, however the first was chosen", () => {
  const as = (player) => identityOf([CAPTURE], { players: PLAYERS, options: { player } });
  expect(as(1).key).toBe(as(undefined).key);
  expect([shiftFrom(as(1).key, as(2)), shiftFrom(as(2).key, as(1))]).toEqual(["unrelated", "unrelated"]);
});

it.for([
  [2, 60, 0],
  [-2, 0, 60],
])(
  "where the log starts %d s after the capture, its notes move by %d frames, and the capture's by %d",
  ([offsetSeconds, ...shifts]) => {
    const joined = identityOf([DUMP, CAPTURE, LOG], { join: { offsetSeconds } });
    expect([LOG, CAPTURE].map((alone) => shiftFrom(identityOf([alone]).key, joined))).toEqual(shifts);
    expect(shiftFrom(joined.key, identityOf([LOG]))).toBe("unrelated");
  },
);

it("places a further file by its offset, and a later part nowhere, unless 0.1.0 meant all of them", () => {
  const offset = identityOf([CAPTURE, PART], { options: { offsets: { "p.bin": 3 } } });
  expect([shiftFrom("p", offset), shiftFrom("p", offset, true)]).toEqual([90, 0]);
  expect(shiftFrom("p", identityOf([CAPTURE, PART]))).toBe("unplaced");
});

it("knows a live session while it runs, once it is finished, and after it was killed", () => {
  const live = { liveSession: "0a0b0c0d" };
  const keys = [
    identityOf(undefined, live, { url: "http://127.0.0.1/live/0a0b0c0d/run.mcap" }),
    identityOf([LOG], live),
    identityOf([file("k", "recording")], live, {}),
    identityOf([LOG], { liveSession: "ffffffff" }),
  ].map(({ key }) => key);
  expect(keys.map((key) => key === keys[0])).toEqual([true, true, true, false]);
});
