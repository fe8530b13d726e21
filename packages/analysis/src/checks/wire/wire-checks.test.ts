import { readFileSync } from "node:fs";
import { type Manifest, PhysicsState, toFrame, type WorldEvent } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { bytesInput, eventLogLines } from "@dreamscope/importers";
import { importCapture } from "@dreamscope/importers/capture/testing/import-capture";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { CHEST, DRUDGE, PLAYER, SWORD } from "@dreamscope/importers/capture/testing/messages";
import { fragmentsOf, Session } from "@dreamscope/importers/capture/testing/session";
import { describe, expect, it } from "vitest";
import { createCheckRun } from "../check-run";
import type { CheckReport } from "../report";
import { WIRE_CHECKS } from "./index";

const OTHER = SWORD + 1;
const HIDDEN = PhysicsState.Hidden;

const withDrudge = () => Session.loggedIn().server(0, say.create(DRUDGE, { at: { x: 20 } }));
const stocked = () =>
  Session.loggedIn().server(0, say.createItem(SWORD, CHEST, 5), say.createItem(OTHER, PLAYER, 2));
const inPortalSpace = () => Session.loggedIn().server(1, say.teleport(), say.setState(PLAYER, HIDDEN, 1));
const pieces = fragmentsOf(say.create(DRUDGE, { name: "D".repeat(500) }), 99);

function advancing(session: Session): Session {
  for (const step of [1, 2, 3, 4])
    session.server(step, say.position(DRUDGE, { x: 20, y: 10 + 3 * step }, { position: step }));
  return session;
}

interface Case {
  readonly check: string;
  readonly fault: string;
  play(faulty: boolean): Session;
  readonly finding: { frame: number; guid: number | null; says: string };
}

const CASES: readonly Case[] = [
  {
    check: "wire/stale-position",
    fault: "a position out of order",
    play: (faulty) =>
      withDrudge()
        .server(1, say.position(DRUDGE, {}, { position: 5 }))
        .server(2, say.position(DRUDGE, {}, { position: faulty ? 4 : 6 })),
    finding: { frame: 60, guid: DRUDGE, says: "position stamp, 4, is not newer than the stored 5" },
  },
  {
    check: "wire/unknown-object",
    fault: "an update whose create never comes",
    play: (faulty) =>
      Session.loggedIn()
        .server(1, say.position(DRUDGE, {}))
        .server(2, say.create(faulty ? OTHER : DRUDGE)),
    finding: { frame: 30, guid: DRUDGE, says: "never sent one" },
  },
  {
    check: "wire/lost-fragment",
    fault: "half a message",
    play: (faulty) =>
      Session.loggedIn()
        .fragments(1, "server", ...pieces.slice(faulty ? 1 : 0))
        .until(4),
    finding: {
      frame: 30,
      guid: null,
      says: "2 fragments of the server's message 0x0000000000000063, but only 1",
    },
  },
  {
    check: "wire/cell-mismatch",
    fault: "a position past its cell's edge",
    play: (faulty) => withDrudge().server(1, say.position(DRUDGE, { x: faulty ? 30 : 24, cell: 0xa9b40001 })),
    finding: { frame: 30, guid: DRUDGE, says: "6.000 m outside, in 0xA9B40009" },
  },
  {
    check: "wire/teleport-unfinished",
    fault: "a player who never loads",
    play: (faulty) =>
      inPortalSpace()
        .client(8, ...(faulty ? [] : [say.loginComplete()]))
        .server(9, say.setState(PLAYER, 0, 2))
        .until(60),
    finding: { frame: 30, guid: PLAYER, says: "had not finished loading" },
  },
  {
    check: "wire/teleport-unfinished",
    fault: "a player who stays hidden",
    play: (faulty) =>
      inPortalSpace()
        .client(8, say.loginComplete())
        .server(faulty ? 50 : 9, say.setState(PLAYER, 0, 2)),
    finding: { frame: 30, guid: PLAYER, says: "still hidden" },
  },
  {
    check: "wire/forced-position",
    fault: "a rubber band",
    play: (faulty) =>
      Session.loggedIn()
        .client(1, say.ownPosition({ x: 17 }))
        .server(2, say.position(PLAYER, { x: 12 }, { force: Number(faulty) })),
    finding: { frame: 60, guid: PLAYER, says: "5.000 m from where it last said it was" },
  },
  {
    check: "wire/moved-without-motion",
    fault: "a creature that was told to stand",
    play: (faulty) => advancing(withDrudge().server(0.5, say.movement(DRUDGE, faulty ? 3 : 7, 1))),
    finding: { frame: 90, guid: DRUDGE, says: "3 grounded positions in a row moved it 9.000 m" },
  },
  {
    check: "wire/stack-total",
    fault: "a merge that gains",
    play: (faulty) =>
      stocked()
        .client(1, say.requestMerge(SWORD, OTHER, 5))
        .server(2, say.setStackSize(OTHER, faulty ? 8 : 7), say.removeItem(SWORD)),
    finding: { frame: 60, guid: SWORD, says: "total of 7, but it left 0 and 8" },
  },
  {
    check: "wire/stack-total",
    fault: "a split whose source never shrinks",
    play: (faulty) =>
      stocked()
        .client(1, say.requestSplit(SWORD, 2))
        .server(2, say.createItem(OTHER + 1, PLAYER, 2), ...(faulty ? [] : [say.setStackSize(SWORD, 3)]))
        .until(10),
    finding: { frame: 60, guid: SWORD, says: "total of 5, but it left 5 and 2" },
  },
  {
    check: "wire/container-mismatch",
    fault: "a listing that lacks an item",
    play: (faulty) => stocked().server(1, say.contentsEvent(CHEST, faulty ? [] : [SWORD])),
    finding: { frame: 30, guid: CHEST, says: "lacks 0x80000020" },
  },
  {
    check: "wire/container-mismatch",
    fault: "a listing that keeps an item taken out",
    play: (faulty) =>
      stocked()
        .server(1, say.putEvent(SWORD, PLAYER))
        .server(2, say.contentsEvent(CHEST, faulty ? [SWORD] : [])),
    finding: { frame: 60, guid: CHEST, says: "has 0x80000020, which was last put in 0x5000000A" },
  },
];

function checkWhole(events: readonly WorldEvent[], { frames, durationSeconds }: Manifest): CheckReport {
  const run = createCheckRun({ checks: WIRE_CHECKS });
  run.push(events);
  return run.finish(toFrame(frames - 1), durationSeconds);
}

async function statusOf(id: string, capture: Session | Uint8Array): Promise<string | undefined> {
  const { events, manifest } = await importCapture(capture);
  return checkWhole(events, manifest).checks.find((result) => result.id === id)?.status;
}

describe.each(CASES)("$check, on $fault", ({ check: id, play, finding: { frame, guid, says } }) => {
  const expected = [{ check: id, frame, guid, count: 1, message: expect.stringContaining(says) }];

  it("passes without the fault", async () => {
    const { events, manifest } = await importCapture(play(false));
    const { checks, findings } = checkWhole(events, manifest);
    expect(findings).toEqual([]);
    expect(checks.find((result) => result.id === id)?.status).toBe("passed");
  });

  it("finds it, also after a round trip through the event log", async () => {
    const { events, manifest } = await importCapture(play(true));
    expect(checkWhole(events, manifest).findings).toMatchObject(expected);

    async function* batches() {
      yield events;
    }
    const lines: string[] = [];
    for await (const line of eventLogLines(manifest, batches())) lines.push(line.trimEnd());
    const log = await importCapture(bytesInput("log", new TextEncoder().encode(`${lines.join("\n")}\n`)));
    expect(checkWhole(log.events, log.manifest).findings).toMatchObject(expected);
  });
});

describe("the wire checks", () => {
  it("each have a fault to find", () => {
    expect([...new Set(CASES.map(({ check }) => check))]).toEqual(WIRE_CHECKS.map(({ id }) => id));
  });

  it.each([
    ["wire/unknown-object", "a late join", new Session().server(0, say.position(DRUDGE, {}))],
    ["wire/moved-without-motion", "a runner whose command predates the capture", advancing(new Session())],
    ["wire/teleport-unfinished", "a capture that ends in portal space", inPortalSpace().until(5)],
    [
      "wire/stack-total",
      "a refused merge",
      stocked()
        .client(1, say.requestMerge(SWORD, OTHER, 5))
        .server(2, say.failedEvent(SWORD, 0))
        .server(3, say.setStackSize(OTHER, 1))
        .until(60),
    ],
    [
      "wire/cell-mismatch",
      "a dungeon",
      new Session().server(0, say.position(DRUDGE, { y: -700, cell: 0x73030101 })),
    ],
  ])("leave %s not checked for %s", async (id, _, session) => {
    expect(await statusOf(id, session)).toBe("not-checked");
  });

  it("let a closed chest change unseen", async () => {
    const session = stocked()
      .server(1, say.gameEvent(0x52).u32(CHEST))
      .server(9, say.contentsEvent(CHEST, []));
    expect(await statusOf("wire/container-mismatch", session)).toBe("passed");
  });
});

describe.skipIf(!hasRealData)("on the real captures", { timeout: 60_000 }, () => {
  async function occurrences(file: string): Promise<Record<string, number>> {
    const { events, manifest } = await importCapture(readFileSync(realData("pcap", file)));
    const counts: Record<string, number> = {};
    for (const { check, count } of checkWhole(events, manifest).findings)
      counts[check] = (counts[check] ?? 0) + count;
    return counts;
  }

  it("find only what the retail servers really did", async () => {
    expect(await occurrences("training-academy.pcap")).toEqual({
      "wire/stale-position": 8,
      "wire/forced-position": 2,
      "wire/unknown-object": 9,
    });
  });

  it("find nothing in the late join", async () => {
    expect(await occurrences("pkt_2025-11-18_1763490291_log.pcap")).toEqual({});
  });
});
