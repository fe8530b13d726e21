import { fileURLToPath } from "node:url";
import { decodeLink, unpackSlice } from "@dreamscope/evidence";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";

const scratch = scratchFolder();
const run = scratch("run.mcap");
const cellar = fileURLToPath(new URL("../../../../fixtures/inputs/cellar", import.meta.url));
const COURIER = ["--frame", "400", "--entity", "0x50000002"];

async function link(...args: string[]) {
  const { status, stdout, stderr } = await dreamscope(["link", ...args]);
  expect(status, stderr).toBe(0);
  const url = stdout.trim();
  return { url, stderr, ...decodeLink(url) };
}

const statusOf = async (url: string, ...args: string[]) =>
  (await dreamscope(["verify", url, "--json", ...args])).json().links[0].status;

describe("link", () => {
  beforeAll(() => dreamscope(["simulate", "run-out-and-back", "--seconds", "20", "-o", run]));

  it("names the recording by hash, and pins the values that `state` gives", async () => {
    const [made, info, state] = await Promise.all([
      link(
        run,
        ...COURIER,
        "--pin",
        "body.x",
        "--pin",
        "queue.depth",
        "--note",
        "Why & how?",
        "--base-url",
        "https://team.example/studio/",
      ),
      dreamscope(["info", run, "--json"]),
      dreamscope(["state", run, ...COURIER, "--json"]),
    ]);
    const [{ body, queue }] = state.json().entities;
    expect(made.url).toMatch(/^https:\/\/team\.example\/studio\/#v=1&\S+$/);
    expect(made.problems).toEqual([]);
    expect(made.link.data.id).toBe(info.json().id);
    expect(made.link.view).toMatchObject({ frame: 400, entity: 0x50000002, note: "Why & how?" });
    expect(made.link.pins.map((pin) => pin.value)).toEqual([body.x, queue.depth]);
  });

  it("embeds one remote over three seconds in 8,000 characters, and no one else", async () => {
    const { url, stderr, link: made } = await link(run, ...COURIER, "--pin", "body.x", "--embed");
    const { choice, events } = unpackSlice(made.data.slice as Uint8Array);
    expect(url.length).toBeLessThanOrEqual(8000);
    expect(choice.range).toEqual({ from: 340, to: 430 });
    expect(new Set(events.flatMap((event) => ("guid" in event ? [event.guid] : [])))).toEqual(
      new Set([0x50000001, 0x50000002]),
    );
    expect(JSON.stringify(events)).toContain("Courier");
    expect(stderr).toContain("Too long for a Discord message");
  });

  it("replaces players' names, and prints Markdown", async () => {
    const { stdout } = await dreamscope([
      "link",
      run,
      ...COURIER,
      "--pin",
      "arm",
      "--note",
      "Courier lags",
      "--replace-names",
      "--markdown",
    ]);
    expect(stdout).toContain("> Player 50000002 lags");
    expect(stdout).toMatch(/\| arm \| SteadyStateInterpolate \| 400 \| simulated \|/);
    const { slice } = decodeLink(stdout.match(/\((http[^)]*)\)/)?.[1] ?? "").link.data;
    expect(JSON.stringify(unpackSlice(slice as Uint8Array).events)).not.toContain("Courier");
  });

  it("holds each raw input's hash, and embeds the cells that a pinned probe needs", async () => {
    const made = await link(
      cellar,
      "--frame",
      "0",
      "--probe",
      "60,40,20.4,0.48",
      "--pin",
      "0x7F7F0100.local",
      "--embed",
    );
    expect(made.link.data.inputs?.map((input) => input.format)).toContain("cell-dump");
    expect(await Promise.all([statusOf(made.url), statusOf(made.url, "--recordings", cellar)])).toEqual([
      "embedded",
      "verified",
    ]);
  });

  it("embeds the cells up to two portals from the mover", async () => {
    const { data } = (await link(cellar, "--frame", "0", "--embed")).link;
    expect(unpackSlice(data.slice as Uint8Array).choice.geometry).toEqual([
      0x7f7f0100, 0x7f7f0101, 0x7f7f0102,
    ]);
  });

  it.each([
    [["--frame", "99999"], /99,?999/],
    [["--frame", "400", "--entity", "0x5000BEEF"], /no entity 0x5000BEEF/],
    [[...COURIER, "--pin", "queue.dpeth"], /no value "queue.dpeth"/],
    [["--frame", "400", "--pin", "queue.depth"], /needs --entity/],
  ])("refuses %j", async (args, why) => {
    const { status, stdout, stderr } = await dreamscope(["link", run, ...args]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(why);
  });

  it.skipIf(!hasRealData)(
    "links into a real capture with other model settings, and verifies by importing it again",
    async () => {
      const capture = realData("pcap", "training-academy.pcap");
      const lines = (
        await dreamscope(["events", capture, "--where", "arm:far", "--far-distance", "20"])
      ).stdout
        .trim()
        .split("\n");
      const packet = lines.map((line) => JSON.parse(line)).find((event) => event.arm === "FarSnapPlacement");
      const made = await link(
        capture,
        "--frame",
        String(packet.frame),
        "--entity",
        packet.guid,
        "--pin",
        "arm",
        "--embed",
        "--far-distance",
        "20",
      );
      expect(made.url.length).toBeLessThanOrEqual(8000);
      expect(made.link.pins[0]).toMatchObject({ value: "FarSnapPlacement", provenance: "modelled" });
      expect(made.link.data).toMatchObject({
        options: { model: { farDistance: 20 } },
        record: { source: 0 },
      });
      expect(await statusOf(made.url, "--recordings", realData("pcap"), "--strict")).toBe("verified");
    },
  );
});
