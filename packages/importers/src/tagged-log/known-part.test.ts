import { expect, it } from "vitest";
import { asFile, DEBUGGER_LOG, LINES, PROBE_LOG } from "../testing/acdream-files";
import { importText } from "../testing/import-text";

const BREAKPOINT = "[BPE] set_contact_plane hit#1 nx=0.0 ny=0.0 nz=1.0 d=-20.25";

it("keeps whole every line that holds only what its probe prints", async () => {
  const { of } = await importText(PROBE_LOG + DEBUGGER_LOG);
  expect(of("log").map(({ text }) => text)).toEqual((PROBE_LOG + DEBUGGER_LOG).trimEnd().split("\n"));
});

it.each([
  ["an unknown key", `${LINES.resolve} account=pelican`],
  ["an unknown key in the middle", LINES.resolve.replace(" ok=", " pelican=1234 ok=")],
  ["prose", `${LINES.resolve} Logged in as pelican, cell=0x00000001`],
  ["output glued to a name", `${LINES.transit}pelican logged in`],
  ["a pair glued to a name", `${LINES.transit}pelican=1`],
  ["output glued to a value that nothing reads", "[cell-swept] ent=0x00000001 ok=Truepelican"],
  ["a probe's free text", "[tp-probe] AIM    id=0x00000001 t=5 for pelican"],
  ["text in a debugger's line", `${BREAKPOINT} user=pelican`],
])("splits %s off a known line, and keeps it private", async (_, line) => {
  const { of, events, manifest } = await importText(asFile(line));
  const [known, rest] = of("log");
  expect([known?.known, rest?.known]).toEqual([true, false]);
  expect(known?.fields.length).toBeGreaterThan(0);
  expect(events.filter((event) => JSON.stringify(event).includes("pelican"))).toEqual([rest]);
  expect(manifest.sources).toMatchObject([
    { records: 1, counts: { "lines with unknown keys or other output": 1 } },
  ]);
});

it("keeps no login or chat line, though it starts with brackets", async () => {
  const lines = ["[INF] login account=pelican", "[General] pelican waves, x=1", '[bot] Orla says, "pelican"'];
  const imported = await importText(asFile(LINES.resolve, ...lines));
  expect(JSON.stringify(imported)).not.toContain("pelican");
  expect(imported.manifest.sources).toMatchObject([{ counts: { "untagged lines, not kept": 3 } }]);
});
