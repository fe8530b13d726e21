import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findProgram, hasProgram } from "@dreamscope/fixtures/testing/programs";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "../../apps/cli/src/testing/run";

const scratch = scratchFolder();
const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

function dotnet(...args: string[]): string {
  const env = {
    ...process.env,
    DOTNET_CLI_TELEMETRY_OPTOUT: "1",
    DOTNET_NOLOGO: "1",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  };
  return execFileSync(findProgram("dotnet") ?? "dotnet", args, { cwd: scratch(), env, encoding: "utf8" });
}

/** Windows often has the runtime alone, or an older SDK. */
function hasSdk(): boolean {
  if (!hasProgram("dotnet")) return false;
  if (/^[1-9]\d\./m.test(dotnet("--list-sdks"))) return true;
  if (process.env.CI) throw new Error("The C# recorder needs the .NET 10 SDK, and CI may not skip it.");
  console.warn("Skipping the C# recorder: it needs the .NET 10 SDK.");
  return false;
}

function record(name: string, ...settings: string[]): string {
  dotnet(scratch("out", "Recorder.dll"), scratch(name), ...settings);
  return scratch(name);
}

async function eventsOf(log: string) {
  const { stdout, stderr } = await dreamscope(["events", log]);
  const lines = stdout.trimEnd().split("\n").slice(1);
  return { events: lines.map((line) => JSON.parse(line)), stderr };
}

describe.skipIf(!hasSdk())("the C# recorder", () => {
  let log: string;
  beforeAll(() => {
    for (const name of readdirSync(here(".")).filter((file) => /\.cs(proj)?$/.test(file)))
      copyFileSync(here(name), scratch(name));
    // It uses no package, so an empty source keeps the build off the network.
    dotnet("build", "--output", "out", "--source", scratch(), "--disable-build-servers");
    log = record("client.jsonl");
  }, 300_000);

  it("writes a log that gives the client's state", async () => {
    const { json, stderr } = await dreamscope([
      "state",
      log,
      "--frame",
      "9",
      "--entity",
      "0x80000002",
      "--json",
    ]);
    expect(stderr).toBe("");
    expect(json()).toMatchObject({ player: "0x50000001", timeSeconds: 0.3 });
    expect(json().entities).toMatchObject([
      {
        name: "Drudge Skulker",
        incarnation: 7,
        serverPosition: { cell: "0xA9B40001", x: 12, y: 12.3, z: 94 },
        body: { x: 11 },
        arm: "SteadyStateInterpolate",
        queue: { depth: 1 },
        leash: { armed: true, start: 10, max: 50 },
        provenance: { body: "recorded" },
      },
    ]);
  });

  it("logs enough for the checks to judge, and passes them", async () => {
    const { json, status } = await dreamscope(["check", log, "--json"]);
    const passed = json().checks.flatMap((check: { id: string; status: string }) =>
      check.status === "passed" ? check.id : [],
    );
    expect([status, json().findings]).toEqual([0, []]);
    expect(passed).toEqual(
      expect.arrayContaining([
        "route/wrong-arm",
        "leash/arm-count",
        "leash/pulled",
        "leash/anchor-pre-move",
        "stream/lifecycle",
      ]),
    );
  });

  it.each(["web", "snake"])("gives the same events with the serializer's %s settings", async (settings) => {
    const other = record(`${settings}.jsonl`, settings);
    expect(readFileSync(other, "utf8")).not.toBe(readFileSync(log, "utf8"));
    const [usual, respelled] = await Promise.all([eventsOf(log), eventsOf(other)]);
    expect(usual.events).toContainEqual(
      expect.objectContaining({ edge: "Added", name: "Pyréal", stackSize: 250 }),
    );
    expect(respelled).toEqual(usual);
  });

  it("is told what to set if the serializer leaves fields out", async () => {
    expect((await eventsOf(record("no-fields.jsonl", "no-fields"))).stderr).toContain("IncludeFields = true");
  });

  it("appends a second run, which fails no check", async () => {
    record("twice.jsonl");
    const { json, stderr } = await dreamscope(["check", record("twice.jsonl"), "--json"]);
    expect(stderr).toContain("the client restarted");
    expect(json().findings).toEqual([]);
  });
});
