import { type Draft, vec } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { describe, expect, it } from "vitest";
import { at } from "../testing/check-events";
import { createCollisionTally } from "./summary";

const line = (tag: string, name: string): Draft => ({
  type: "log",
  tag,
  known: true,
  text: "",
  fields: [{ key: "function", value: name }],
});
const query = (z: number): Draft => ({ type: "query", site: "find_walkable", centre: vec(0, 0, z) });
const contact = (d: number, x = 0): Draft => ({ type: "contact", plane: { normal: vec(x, 0, 1), d } });

function summarise(...drafts: Draft[]) {
  const tally = createCollisionTally();
  for (const [frame, draft] of drafts.entries()) tally.push(at(frame, draft));
  return tally.summary();
}

describe("a collision summary", () => {
  it("counts the hits of each tag, most first", () => {
    expect(
      summarise(line("BPE", "set_contact_plane"), line("BPA", "find_walkable"), line("BPA", "find_walkable"))
        .tags,
    ).toEqual([
      { tag: "BPA", name: "find_walkable", firstFrame: 1, hits: 2 },
      { tag: "BPE", name: "set_contact_plane", firstFrame: 0, hits: 1 },
    ]);
  });

  it("takes planes that differ by float noise as one, and floors 0.2 mm apart as two", () => {
    const { planes } = summarise(contact(-94), contact(-93.9998), contact(-93.9998, -6e-8));
    expect(planes.map(({ plane, writes }) => [plane.d, writes])).toEqual([
      [-93.9998, 2],
      [-94, 1],
    ]);
  });

  it("pairs each write with the query before it", () => {
    const { writes } = summarise(contact(-1), query(0.9), query(0.48), contact(-2), query(0.63), contact(-2));
    expect(writes.rows.map(({ query }) => query?.centre.z)).toEqual([undefined, 0.48, 0.63]);
  });

  it("adds up to the cellar's depth for the climb, and to less for the run that sticks", () => {
    const gained = (name: string) =>
      summarise(...simulate(name).events).rises.rows.reduce((sum, rise) => sum + rise.gained, 0);
    expect(gained("cellar")).toBeCloseTo(2.4, 3);
    expect(gained("cellar-stuck")).toBeLessThan(1.2);
  });
});
