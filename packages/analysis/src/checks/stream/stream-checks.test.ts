import { type Draft, toCellId, toGuid } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { describe, expect, it } from "vitest";
import { at, checkEvents, runCheck } from "../../testing/check-events";
import { throughEventLog } from "../../testing/through-event-log";
import { STREAM_CHECKS } from "./index";
import { lifecycle } from "./lifecycle";
import { localId } from "./local-id";
import { sameCellRebucket } from "./same-cell-rebucket";
import { sealed } from "./sealed";
import { sequence } from "./sequence";
import { teardown } from "./teardown";
import { unsettledMove } from "./unsettled-move";

const throughTheLog = (fault?: string) => throughEventLog(simulate("delta-stream", { fault }));

describe.each([
  ["as simulated", async (fault?: string) => simulate("delta-stream", { fault }).events],
  ["after a round trip through the event log", throughTheLog],
])("the reference script %s", (_how, play) => {
  it("passes every stream check", async () => {
    const { checks, findings } = checkEvents(await play(), { checks: STREAM_CHECKS });
    const others = checks.filter(({ status }) => status !== "passed").map(({ id }) => id);
    expect([checks.length, others]).toEqual([8, ["lifetime/forgotten-nearby"]]);
    expect(findings).toEqual([]);
  });

  it.each([
    ["stream/sequence", 30, 0x80000021, "repeats 1"],
    ["stream/sealed", 810, 0x80000024, "retired by frame 780"],
    ["stream/lifecycle", 720, 0x80000010, "incarnation 8 was registered while it lived"],
    ["stream/same-cell-rebucket", 510, 0x80000010, "already in 0xA9B40001"],
    ["stream/local-id", 630, 0x80000011, "keep local ID 1000002"],
    ["stream/teardown", 780, 0x80000010, "still in cell 0xA9B40001"],
    ["inventory/unsettled-move", 180, 0x80000022, "it was neither"],
  ])("with the fault %s fails that check alone, first at frame %i", async (check, frame, guid, words) => {
    const { findings } = checkEvents(await play(check));
    expect(findings[0]).toMatchObject({ check, frame, guid, message: expect.stringContaining(words) });
    expect(findings.filter((finding) => finding.check !== check)).toEqual([]);
  });
});

const [A, B] = [toGuid(0x8000000a), toGuid(0x8000000b)];
const [HERE, THERE] = [toCellId(0xa9b40001), toCellId(0xa9b40002)];

const entity = (edge: Draft<"entity">["edge"], rest: Partial<Draft<"entity">> = {}): Draft<"entity"> => ({
  ...{ type: "entity", generation: 1, sequence: 50, edge, guid: A, localId: 10, incarnation: 1, cell: HERE },
  ...rest,
});
const item = (
  edge: Draft<"inventory">["edge"],
  rest: Partial<Draft<"inventory">> = {},
): Draft<"inventory"> => ({
  ...{ type: "inventory", generation: 1, sequence: 50, edge, guid: B },
  ...rest,
});
const move = (stage: Draft<"move">["stage"]): Draft<"move"> => ({
  type: "move",
  guid: B,
  action: "put",
  stage,
});
const next = { incarnation: 2, localId: 11 };

describe("a client's deltas", () => {
  it.each([
    ["a gap in the numbers", sequence, [entity("Updated"), item("Added", { sequence: 60 })], "passed"],
    ["a number that goes back", sequence, [entity("Updated"), item("Added", { sequence: 40 })], "failed"],
    [
      "a delta after the next generation began",
      sealed,
      [item("Added", { generation: 2 }), item("Added")],
      "failed",
    ],
    ["an edge in a log that joined late", lifecycle, [entity("Updated")], "not-checked"],
    [
      "an edge with no registration since the start",
      lifecycle,
      [entity("Updated", { sequence: 1 })],
      "failed",
    ],
    [
      "an edge with an ID handed out unseen",
      lifecycle,
      [entity("Registered"), entity("Updated", { guid: B, localId: 11 })],
      "failed",
    ],
    [
      "an edge of a late join, after a registration with no local ID",
      lifecycle,
      [entity("Registered", { localId: 0 }), entity("Updated", { guid: B })],
      "passed",
    ],
    ["an edge after the deletion", lifecycle, [entity("Deleted"), entity("Updated")], "failed"],
    [
      "an edge of a replaced incarnation",
      lifecycle,
      [entity("Registered", next), entity("Hidden")],
      "failed",
    ],
    [
      "a withdrawal, the successor, then the deletion",
      lifecycle,
      [entity("Withdrawn"), entity("Registered", next), entity("Deleted")],
      "passed",
    ],
    [
      "a new cell shown first by its Updated",
      sameCellRebucket,
      [entity("Registered"), entity("Updated", { cell: THERE }), entity("Rebucketed", { cell: THERE })],
      "passed",
    ],
    [
      "a return to the cell it was withdrawn from",
      sameCellRebucket,
      [entity("Withdrawn"), entity("Rebucketed")],
      "passed",
    ],
    [
      "two living entities with one ID",
      localId,
      [entity("Registered"), entity("Registered", { guid: B })],
      "failed",
    ],
    [
      "an ID reused after its deletion",
      localId,
      [entity("Registered"), entity("Deleted"), entity("Registered", { guid: B })],
      "passed",
    ],
    ["one generation", teardown, [entity("Registered")], "not-checked"],
    [
      "an object left when the next generation begins",
      teardown,
      [item("Added"), entity("Registered", { generation: 2 })],
      "failed",
    ],
    [
      "a withdrawal and a clear before it",
      teardown,
      [item("Added"), entity("Withdrawn"), item("Cleared"), entity("Registered", { generation: 2 })],
      "passed",
    ],
    [
      "a request that has had no time",
      unsettledMove,
      [item("Moved", { cause: "optimistic" })],
      "not-checked",
    ],
  ] as const)("with %s", (_what, check, drafts, status) => {
    expect(runCheck(check, at(1, ...drafts)).status).toBe(status);
  });

  it("leaves a move unsettled when a refusal brings no rollback", () => {
    const later = at(400, entity("Updated"));
    const refused = at(1, item("Added"), move("requested"), move("refused"));
    expect(runCheck(unsettledMove, [...refused, ...later]).findings).toMatchObject([{ frame: 1, guid: B }]);
    expect(runCheck(unsettledMove, [...refused, ...at(2, move("rolled-back")), ...later]).status).toBe(
      "passed",
    );
  });

  it("does not judge a captured request, whose table is only modelled", () => {
    const captured = at(1, move("requested"), {
      ...item("Moved", { cause: "optimistic" }),
      provenance: "modelled",
    });
    expect(runCheck(unsettledMove, [...captured, ...at(400, { type: "player", guid: A })]).status).toBe(
      "not-checked",
    );
  });
});
