import { type Draft, toCellId, toGuid, type WorldEvent, worldFrom } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { at } from "../testing/check-events";
import { bodyAt, DRUDGE, entityDelta, RUNNER, recordingOf, spot } from "../testing/recordings";
import { completeFilter, FILTER_KEYS } from "./completion";
import { parseFilter, requireFilter } from "./filter";
import { filterDeltas, filterEvents } from "./filter-events";

const SWORD = toGuid(0x80000900);
const log: Draft<"log"> = {
  type: "log",
  tag: "step-walk",
  known: true,
  text: "[step-walk] site=after-adjust",
  fields: [
    { key: "site", value: "after-adjust" },
    { key: "winterp", value: 0.25 },
    { key: "stepUp", value: true },
    { key: "cur", value: [1, 2, 93.5] },
    { key: "hit", value: null },
  ],
};

/** An event a frame, so that a frame number names an event. */
const EVENTS: WorldEvent[] = [
  { type: "identity", guid: RUNNER, name: "Swift Runner", kind: "player" },
  { type: "identity", guid: DRUDGE, name: "Drudge Skulker", kind: "creature" },
  { type: "queue", guid: RUNNER, depth: 5, waypoints: [spot(3), spot(9)] },
  {
    type: "route",
    guid: RUNNER,
    arm: "FarSnapPlacement",
    placement: "Refused",
    steps: ["clear-queue", "place"],
  },
  { type: "queue", guid: RUNNER, depth: 0 },
  { type: "route", guid: DRUDGE, arm: "AirborneSnap", grounded: false, provenance: "modelled" },
  bodyAt(DRUDGE, { ...spot(0.48), cell: toCellId(0x01020147) }),
  log,
  { type: "resolve", guid: RUNNER, tick: 1183, from: spot(1), wanted: spot(2), to: spot(1) },
  { type: "inventory", generation: 1, sequence: 1, edge: "Added", guid: SWORD, name: "Sword", stackSize: 3 },
  entityDelta(DRUDGE, 2, { edge: "Deleted" }),
].flatMap((draft, frame) => at(frame, draft as Draft));

const recording = await recordingOf(EVENTS);

async function framesOf(batches: AsyncIterable<readonly WorldEvent[]>): Promise<number[]> {
  const frames: number[] = [];
  for await (const batch of batches) frames.push(...batch.map(({ frame }) => frame));
  return frames;
}

const found = (text: string) => framesOf(filterEvents(recording, requireFilter(text)));

describe("filtering events", () => {
  it.each<[string, number[]]>([
    ["arm:far guid:0x5000000A frame:2..5 queue.depth>3", [3]],
    ["arm:far queue.depth>5", []],
    ["ARM:snap", [3, 5]],
    ["arm:far,airbornesnap", [3, 5]],
    ["arm!=far", [5]],
    ["type:route -arm:far", [5]],
    ["type:queue OR tag:step", [2, 4, 7]],
    ["(type:queue | type:route) and not guid:5000000a", [5]],
    ["frame:9..", [9, 10]],
    ["frame:..1 frame>0", [1]],
    ["frame:0,10", [0, 10]],
    ["frame:500..", []],
    ["time >= 0.3", [9, 10]],
    ["tick:1183", [8]],
    ["skulker", [1, 5, 6, 10]],
    ['"swift runner" type:queue', [2, 4]],
    ["name=sword", [9]],
    ["name=swor", []],
    ["kind:creature edge:deleted", [10]],
    ["cell:0x01020147", [6]],
    ["landblock:0102", [6]],
    ["provenance:modelled", [5]],
    ["placement:refused", [3]],
    ["steps:clear-queue", [3]],
    ["grounded:false", [5]],
    ["waypoints.x>8", [2]],
    ["place.x:0.48", [6]],
    ["place.x>=0.48", [6]],
    ["place.x<0.48", []],
    ["queue.depth<1", [4, 8]],
    ["route.placement:refused type:resolve", [8]],
    ["field.site:adjust field.winterp<0.5 field.stepup:true field.cur.z>93", [7]],
    ["field.site:*", [7]],
    ["field.hit:*", []],
    ["", EVENTS.map(({ frame }) => frame)],
  ])("%j", async (text, frames) => {
    expect(await found(text)).toEqual(frames);
  });

  it("knows the state at the start of a range", async () => {
    expect(await framesOf(filterEvents(recording, requireFilter("name:swift"), { from: 4, to: 7 }))).toEqual([
      4,
    ]);
  });

  it("finds the deltas of the packet that took an arm", async () => {
    const packet = (frame: number, arm: "FarSnapPlacement" | "SteadyStateInterpolate") =>
      at(frame, entityDelta(RUNNER, frame), { type: "route", guid: RUNNER, arm });
    const run = await recordingOf([
      ...packet(1, "SteadyStateInterpolate"),
      ...packet(2, "FarSnapPlacement"),
      ...at(3, entityDelta(RUNNER, 3)),
      ...packet(4, "FarSnapPlacement"),
    ]);
    expect(await framesOf(filterDeltas(run, requireFilter("arm:far")))).toEqual([2, 4]);
  });
});

describe("filtering entities and items", () => {
  const world = worldFrom(EVENTS.slice(0, 10));
  const entities = (text: string) =>
    [...world.entities.values()]
      .filter((e) => requireFilter(text).matchesEntity(e, world))
      .map(({ guid }) => guid);

  it("goes by an entity's newest state", () => {
    expect(entities("arm:far queue.depth:0")).toEqual([RUNNER]);
    expect(entities("queue.depth>3")).toEqual([]);
    expect(entities("drudge")).toEqual([DRUDGE]);
    expect(entities("0412")).toEqual([DRUDGE]);
    expect(entities("cell:0x01020147")).toEqual([DRUDGE]);
  });

  it("never takes an unknown value for zero", () => {
    expect(entities("queue.depth<1")).toEqual([RUNNER]);
    expect(entities("queue.depth!=7")).toEqual([RUNNER]);
    expect(entities("-queue.depth:*")).toEqual([DRUDGE]);
  });

  it("matches items by their fields", () => {
    const matches = (text: string) =>
      [...world.items.values()].some((i) => requireFilter(text).matchesItem(i, world));
    expect([matches("sword stackSize>2"), matches("sword stackSize>3")]).toEqual([true, false]);
  });
});

describe("mistakes", () => {
  it.each([
    ["arm:far queue.dpeth>3", "queue.dpeth", 'Did you mean "queue.depth"?'],
    ["winterpolation:3", "winterpolation", '"field.winterpolation"'],
    ["type:rotue", "rotue", 'Did you mean "route"?'],
    ["arm:zzzzzzzz", "zzzzzzzz", "SteadyStateInterpolate"],
    ["frame:3..x", "3..x", "not a number"],
    ["frame:9..3", "9..3", "backwards"],
    ["frame>1..3", "1..3", "A range"],
    ["guid:runner", "runner", "not an id"],
    ["name>3", "3", "Only numbers"],
    ["grounded:maybe", "maybe", "true or false"],
    ["drudge arm:", "arm:", "needs a value"],
    ['name:"open', '"open', "never closed"],
    ["(a OR b", "(", "never closed"],
    ["a) b", ")", "closes nothing"],
    [">3", ">", "key is missing"],
    ["a |", "|", "missing"],
  ])("points into %j", (text, place, message) => {
    const parsed = parseFilter(text);
    if (parsed.ok) throw new Error("It parsed.");
    expect(text.slice(parsed.error.start, parsed.error.end)).toBe(place);
    expect(parsed.error.message).toContain(message);
  });

  it("underlines the place for a terminal", () => {
    expect(() => requireFilter("arm:far frmae:3")).toThrow("\n  arm:far frmae:3\n          ^^^^^");
  });

  it("refuses endless nesting", () => {
    for (const mark of ["(", "-"]) expect(parseFilter(`${mark.repeat(50_000)}a`).ok).toBe(false);
  });
});

describe("completion", () => {
  it("offers keys, then the key's values", () => {
    expect(completeFilter("drudge -queue.d")[0]).toMatchObject({ insert: "queue.depth:", start: 8 });
    expect(completeFilter("arm:far,tel")).toMatchObject([{ insert: "TeleportPlacement", start: 8 }]);
    expect(completeFilter("guid:")).toEqual([]);
  });

  it("lists only keys that parse", () => {
    expect(FILTER_KEYS.length).toBeGreaterThan(100);
    expect(FILTER_KEYS.filter(({ name }) => !parseFilter(`${name}:*`).ok)).toEqual([]);
  });
});

describe("a value of one packet", () => {
  it.each<[string, number[]]>([
    ["route.placement:refused", [3]],
    ["route.placement:refused name:swift frame:2..", [3]],
    ["route.placement:refused queue.depth>3", [3]],
    ["route.placement:refused OR resolve.wanted>0.5", [3, 8]],
    ["guid:0x5000000A -route.placement:refused", [0, 2, 4, 8]],
    ["type:queue (route.placement:refused OR depth>9)", [4]],
  ])("finds that packet's event, unless the filter picks others: %s", async (text, frames) => {
    expect(await found(text)).toEqual(frames);
  });
});

describe("a number with commas", () => {
  const marks = [36, 100, 200, 570, 1000, 36_570, 36_571].flatMap((frame) =>
    at(frame, { type: "queue", guid: RUNNER, depth: frame }),
  );
  const long = recordingOf(marks);

  it.each<[string, number[]]>([
    ["frame:36,570", [36_570]],
    ["frame>36,570", [36_571]],
    ["frame:1,000..36,570", [1000, 36_570]],
    ["frame:36,570,36,571", [36_570, 36_571]],
    ['frame:"36,570"', [36_570]],
    ["frame>=1000 frame!=36,570", [1000, 36_571]],
    ["frame:100,200", [100, 200]],
    ["frame:30..100,200..570", [36, 100, 200, 570]],
    ['frame:"36",570', [36, 570]],
    ["depth>36,570", [36_571]],
    ["depth:1,000", [1000]],
    ["depth:100,200", [100, 200]],
  ])("reads as the screen prints it, or else as a list: %s", async (text, frames) => {
    const filter = requireFilter(text, undefined, (await long).frames);
    expect(await framesOf(filterEvents(await long, filter))).toEqual(frames);
  });

  it("is refused as a decimal", () => {
    expect(() => requireFilter("drift>0,5")).toThrow("Write a decimal with a point");
  });
});
