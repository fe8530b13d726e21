import { describe, expect, it } from "vitest";
import { asFile, LINES, stepWalk } from "../testing/acdream-files";
import { importText } from "../testing/import-text";

const open = (...lines: string[]) => importText(asFile(...lines));
const start = stepWalk("find-start", "2.0000", "dist=0,2500 radius=0,5000");

describe("a probe log", () => {
  it("reads a resolve's two cells, and takes its sphere from the step-walk that began it", async () => {
    const { of } = await open(LINES.resolve, start, stepWalk("find-end", "2.1250"), LINES.resolve);
    expect(of("resolve")).toMatchObject([
      {
        from: { cell: 0x7f7f0102, y: 2 },
        wanted: { y: 2.25 },
        to: { cell: 0x7f7f0101, y: 2.125 },
        collisionNormal: { y: -1 },
        radius: undefined,
      },
      { radius: 0.5 },
    ]);
  });

  it("makes a resolve of a step-walk when the log has none of its own", async () => {
    const { of } = await open(start, stepWalk("find-end", "2.1250"));
    expect(of("resolve")).toMatchObject([
      {
        frame: 1,
        from: { y: 2 },
        wanted: { y: 2.25 },
        to: { y: 2.125 },
        radius: 0.5,
        contactPlane: { d: 0.5 },
      },
    ]);
  });

  it.each([
    ["does not say what it wanted", start.replace(/req=\S+/, "req=n/a")],
    ["has lost its start", ""],
  ])("makes no resolve of a step-walk that %s", async (_, secondStart) => {
    const end = stepWalk("find-end", "2.1250");
    const { of } = await open(start, end, secondStart, end);
    expect(of("resolve").map(({ record }) => record)).toEqual([2]);
  });

  it("gives queries, transits, polygons and contact planes, a frame each", async () => {
    const none =
      "[walkable-nearest] site=other-cell cell=0x7F7F0101 center=(0.5000,0.5000,0.6000) r=0.4800 allowance=0.6642 none";
    const flag = "[cp-write] ContactPlaneValid: False -> True caller=Transition.Validate";
    const { of } = await open(LINES.nearest, none, LINES.transit, LINES.polygon, LINES.contact, flag);
    expect(of("query")).toMatchObject([
      { polygon: 10, gap: 0.25, insideEdges: true, found: true },
      { found: false },
    ]);
    expect(of("transit")).toMatchObject([{ frame: 2, from: 0x7f7f0102, to: { cell: 0x7f7f0101, y: 4 } }]);
    expect(of("polygon")).toMatchObject([
      { polygon: { id: 11, sides: 2, vertices: [{ x: 0 }, { x: 2.5 }, { y: -2 }] } },
    ]);
    expect(of("contact")).toMatchObject([
      { frame: 4, plane: { d: -20.5 }, caller: "Transition.Validate:12" },
    ]);
  });

  it("cuts remote lines into frames by their clock, and marks the arm that it derives as modelled", async () => {
    const { of, manifest } = await open(LINES.packet, LINES.enqueue, LINES.tick, LINES.teleport);
    expect(manifest).toMatchObject({ frames: 7, frameRate: 30, durationSeconds: 0.2 });
    expect(of("position")).toMatchObject([
      { provenance: "recorded", place: { y: 2.25 }, grounded: true, velocity: undefined },
    ]);
    expect(of("body").map(({ frame, place }) => [frame, place.y])).toEqual([
      [0, 2],
      [6, 2.125],
    ]);
    expect(of("queue").map(({ depth }) => depth)).toEqual([0, 1]);
    expect(of("route")).toMatchObject([
      {
        provenance: "recorded",
        disposition: "Interpolate",
        arm: "SteadyStateInterpolate",
        armModelled: true,
        playerDistance: 12.5,
      },
      {
        provenance: "recorded",
        arm: "TeleportPlacement",
        hasCell: false,
        hookRan: true,
        placement: "Committed",
      },
    ]);
  });

  it("reads snaps, vectors and the local player's teleports", async () => {
    const { of } = await open(
      "[remote-slide-snap] producer=ap87-4m guid=0x5000000A t=10 body=(0.0,0.0,0.0) target=(9.0,0.0,0.0) queueDepth=2 failCount=0",
      "[remote-slide-snap] producer=interp-stall guid=0x5000000A t=20 failCount=4 queueDepth=2 body=(9.0,0.0,0.0) tail=(7.0,0.0,0.0)",
      "[remote-slide-vec] guid=0x5000000A t=30 wireVel=(0.0,0.0,5.0) wireOmega=(0.0,0.0,0.0)",
      "[tp-probe] AIM    id=0x7F7F0100 t=40 seq=2",
      "[local-tp] cause=portal host=graphical status=Committed dest=0x7F7F0100 hookTail=ran leash=armed autorun=unchanged",
    );
    expect(of("body").map(({ cause, place }) => [cause, place.x])).toEqual([
      ["packet", 9],
      ["recovery", 7],
    ]);
    expect([of("vector")[0]?.velocity.z, of("leash")[0]?.armed]).toEqual([5, true]);
    expect(of("marker").map(({ label }) => label)).toEqual([
      "Teleport AIM 0x7F7F0100",
      "Local teleport to 0x7F7F0100: Committed",
    ]);
  });

  it("does not let lines without a clock hide each other among those with one", async () => {
    const { of, manifest } = await open(LINES.enqueue, ...Array(9).fill(LINES.resolve), LINES.tick);
    expect(new Set(of("resolve").map(({ frame }) => frame)).size).toBe(9);
    expect(manifest.frameRate).toBeNull();
  });

  it("refuses a wild clock reading, and carries on", async () => {
    const { manifest } = await open(LINES.enqueue, LINES.tick.replace("9200", "99999999999999"), LINES.tick);
    expect(manifest).toMatchObject({ frames: 7, sources: [{ problems: [{ record: 2 }] }] });
  });

  it("keeps lines of unknown tags apart, with their numbers, and marks them unknown", async () => {
    const { of } = await open(LINES.unknown, LINES.unknown);
    expect(of("log")).toMatchObject(
      [0, 1].map((frame) => ({
        frame,
        tag: "streaming",
        known: false,
        fields: [{ key: "pending", value: 3 }, {}, {}],
      })),
    );
  });

  it("keeps a dump's line as a private one, as its path may name the user", async () => {
    const { of } = await open(
      "[cell-dump] wrote 0x7F7F0100 polys=6 → C:\\Users\\someone\\a.json",
      LINES.resolve,
    );
    expect(of("log").map(({ tag, known }) => [tag, known])).toEqual([
      ["cell-dump", false],
      ["resolve", true],
    ]);
  });

  it("tells a packet with no player from one whose line does not say", async () => {
    const lines = ["playerDist=12.50", "playerDist=n/a", ""].map((pair) =>
      LINES.packet.replace("playerDist=12.50", pair),
    );
    const { of } = await open(...lines);
    expect(of("route").map(({ hasPlayer }) => hasPlayer)).toEqual([true, false, undefined]);
  });

  it("lists a garbled line, and keeps it only as a private one", async () => {
    const { of, manifest } = await open(LINES.resolve.replace("tgt=(1.000", "tgt=(oops"), LINES.resolve);
    expect(manifest.sources[0]?.problems).toEqual([{ record: 1, cause: "[resolve] tgt is not a vector" }]);
    expect([of("log").map(({ known }) => known), of("resolve").length]).toEqual([[false, true], 1]);
  });

  it("takes only numbers and ids from the indented lines of a building's entry", async () => {
    const { of } = await open(
      "[resolve-bldg] obj=0x01 partIdx=0",
      "    gfxObj=0x01000002 user=someone",
      "    entOrigin_lb=(60.0,40.0,20.0)",
      LINES.transit,
    );
    expect(of("log")[0]?.fields.map(({ key }) => key)).toEqual(["obj", "partIdx", "gfxObj", "entOrigin_lb"]);
  });
});
