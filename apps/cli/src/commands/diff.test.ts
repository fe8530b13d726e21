import { readFileSync, writeFileSync } from "node:fs";
import { toFrame, type WorldEvent } from "@dreamscope/core";
import { decodeLink } from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { Session } from "@dreamscope/importers/capture/testing/session";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { asFile } from "@dreamscope/importers/testing/acdream-files";
import { writeRecording } from "@dreamscope/recording";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";

const scratch = scratchFolder();
const [original, late, other, capture] = ["a.mcap", "late.mcap", "items.mcap", "skirmish.pcap"].map((name) =>
  scratch(name),
) as [string, string, string, string];

const LATER = 90;
const { manifest, events } = simulate("jump-and-land");
const played = [...events];
const departure = played.find((event) => event.type === "body" && event.frame >= 200)?.frame ?? 0;

/** Three seconds later, and from the departure on, every body is 5 cm higher. */
function delayed(event: WorldEvent): WorldEvent {
  const moved = { ...event, frame: toFrame(event.frame + LATER), time: (event.frame + LATER) / 30 };
  if (moved.type !== "body" || event.frame < departure) return moved;
  return { ...moved, place: { ...moved.place, z: moved.place.z + 0.05 } };
}

beforeAll(async () => {
  const items = simulate("inventory-rollback");
  const onlyItems = [...items.events].filter(({ type }) => type === "inventory");
  const longer = { ...manifest, title: "Late", frames: manifest.frames + LATER };
  writeFileSync(original, await writeRecording(played, manifest));
  writeFileSync(late, await writeRecording(played.map(delayed), longer));
  writeFileSync(other, await writeRecording(onlyItems, items.manifest));
  writeFileSync(capture, skirmish().pcap());
});

describe("diff", () => {
  it("finds a recording equal to itself", async () => {
    const { status, json } = await dreamscope(["diff", original, original, "--json"]);
    expect(status).toBe(0);
    expect(json()).toMatchObject({ equal: true, firstDivergence: null, link: null });
  });

  it("aligns a run that starts 3 s later, and reports and links the frame where it departs", async () => {
    const junit = ["--junit", scratch("diff.xml")];
    const { status, json } = await dreamscope(["diff", original, late, "--json", ...junit]);
    const { view, compare } = decodeLink(json().link).link;
    expect(status).toBe(1);
    expect(json().firstDivergence).toMatchObject({
      frame: departure,
      frameB: departure + LATER,
      path: "body",
    });
    expect([view.frame, compare?.alignment.offset]).toEqual([departure, LATER]);
    expect(readFileSync(scratch("diff.xml"), "utf8")).toContain(
      `<failure message="The runs first differ at frame ${departure}`,
    );
  });

  it("lets a tolerance pass the departure, but with --whole not the frames left uncompared", async () => {
    const loose = ["diff", original, late, "--tolerance", "0.1", "--align", "time", "--shift", "3"];
    const [overlap, whole] = await Promise.all([dreamscope(loose), dreamscope([...loose, "--whole"])]);
    expect([overlap.status, whole.status]).toEqual([0, 1]);
    expect(overlap.stderr).toContain("Frames 0 to 89 of B: not compared");
  });

  it("says so when two runs have nothing in common", async () => {
    const { status, stdout } = await dreamscope(["diff", original, other]);
    expect(status).toBe(1);
    expect(stdout).toContain("nothing in common");
  });

  it("prints the side-by-side table as Markdown", async () => {
    const { stdout } = await dreamscope(["diff", original, late, "--on", "type:body", "--markdown"]);
    expect(stdout).toContain(`B: Late, frame ${departure + LATER} | Difference |`);
    expect(stdout).toMatch(/^\| Body \|.*\| 0\.050 m \|$/m);
  });

  it("refuses flags that contradict each other", async () => {
    const { status, stderr } = await dreamscope(["diff", original, late, "--align", "auto", "--shift", "3"]);
    expect(status).toBe(2);
    expect(stderr).toContain("--shift goes with");
  });
});

describe("a what-if", () => {
  it("compares a capture with itself under other settings, which its link holds", async () => {
    const whatIf = (metres: string) =>
      dreamscope(["diff", capture, "--far-distance", metres, "--limit", "9", "--json"]);
    const [same, nearer] = await Promise.all([whatIf("96"), whatIf("1")]);
    const { data, compare } = decodeLink(nearer.json().link).link;
    expect([same.status, nearer.status]).toEqual([0, 1]);
    expect(nearer.json().divergences).toContainEqual(
      expect.objectContaining({ path: "arm", b: "FarSnapPlacement" }),
    );
    expect(nearer.json().table.b.title).toBe("With far distance 1 m: skirmish.pcap");
    expect([data.options, compare?.data.options]).toEqual([undefined, { model: { farDistance: 1 } }]);
  });

  it("needs a setting, and the capture itself", async () => {
    const [bare, recorded] = await Promise.all([
      dreamscope(["diff", capture]),
      dreamscope(["diff", original, "--far-distance", "80"]),
    ]);
    expect([bare.status, recorded.status]).toEqual([2, 2]);
    expect(bare.stderr).toContain("give a second input, or a model setting");
    expect(recorded.stderr).toContain("need the packet capture itself");
  });
});

it("times a player's moves from their own capture to another client's", async () => {
  const watcher = 0x50000022;
  const mine = Session.loggedIn()
    .client(2, say.ownPosition({ x: 11 }))
    .client(3, say.ownPosition({ x: 12 }, 1));
  const theirs = new Session()
    .server(
      1,
      say.playerCreate(watcher),
      say.create(watcher, { at: { x: 30 } }),
      say.create(say.PLAYER, { at: {} }),
    )
    .server(2.125, say.position(say.PLAYER, { x: 11 }));
  writeFileSync(scratch("mine.pcap"), mine.until(5).pcap());
  writeFileSync(scratch("theirs.pcap"), theirs.until(5).pcap());
  const { json } = await dreamscope(["diff", scratch("mine.pcap"), scratch("theirs.pcap"), "--json"]);
  expect(json()).toMatchObject({
    alignment: { mode: "time", offset: -1 },
    arrivals: [
      { guid: "0x5000000A", moves: [{ sentFrame: 60, arrivedFrame: 33, delayMs: 125 }, { delayMs: null }] },
    ],
    table: { subject: "Asheron 0x5000000A" },
  });
});

it.skipIf(!hasRealData)("sets a debugger log beside the real cellar capture", async () => {
  const cellar = (name: string) => realData("acdream", "issue98", name);
  writeFileSync(
    scratch("retail.log"),
    asFile(
      "[BPE] set_contact_plane hit#1 nx=0.0 ny=0.0 nz=1.0 d=-90.95",
      "[BPA] find_walkable hit#1 cell=0xA9B40143 cx=-11.2 cy=3.1 cz=0.48 r=0.48",
      "[BPE] set_contact_plane hit#2 nx=0.0 ny=0.0 nz=1.0 d=-93.9998",
    ),
  );
  const { json } = await dreamscope([
    ...["diff", scratch("retail.log"), cellar("live-capture.jsonl"), "--json"],
    ...["--with", cellar("0xA9B40143.json"), "--frame", "2", "--frame-b", "2"],
  ]);
  const row = (label: string) => json().table.rows.find((each: { label: string }) => each.label === label);
  expect(row("Sphere world Z")).toMatchObject({ a: "94.480 m", differs: true });
  expect(row("Top against the floor at Z 94.00")).toMatchObject({ a: "+0.960 m", differs: true });
  expect(row("Ever stood on the floor at Z 94.00")).toMatchObject({ a: "yes", b: "no" });
});
