import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { dreamscope, scratchFolder, start } from "../testing/run";

const scratch = scratchFolder();

async function simulated(name: string, ...args: string[]): Promise<string> {
  expect(await dreamscope(["simulate", ...args, "-o", scratch(name)])).toMatchObject({
    status: 0,
    stdout: "",
  });
  return scratch(name);
}

describe("simulate", () => {
  it("lists the scenarios with their faults", async () => {
    const [table, listed] = await Promise.all([
      dreamscope(["simulate", "--list"]),
      dreamscope(["simulate", "--list", "--json"]),
    ]);
    expect(table.stdout).toMatch(/^leash\/pulled +leash-brakes$/m);
    expect(listed.json().scenarios).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          name: "run-out-and-back",
          faults: expect.arrayContaining(["far-snap/order"]),
        }),
        expect.objectContaining({ name: "crowd", faults: [] }),
      ]),
    );
  });

  it("writes the same bytes for the same seed, at the size and length asked for", async () => {
    const crowd = ["crowd", "--entities", "7", "--seconds", "2", "--loss", "0.1", "--seed"];
    const files = await Promise.all(
      ["3", "3", "4"].map((seed, index) => simulated(`${index}.mcap`, ...crowd, seed)),
    );
    const [first, again, other] = files.map((file) => readFileSync(file, "hex"));
    expect([first === again, first === other]).toEqual([true, false]);
    const info = await dreamscope(["info", scratch("0.mcap"), "--json"]);
    expect(info.json()).toMatchObject({ entities: 7, frames: 60, durationSeconds: 2 });
  });

  it("writes OpenAC's log, over its own earlier one, and warns of a fault that the log cannot show", async () => {
    const log = ["teleports", "--format", "openac-log", "--fault"];
    const hidden = await dreamscope(["simulate", ...log, "teleport/hook", "-o", scratch("client.log")]);
    expect(hidden.stderr).toContain("does not hold what teleport/hook needs");
    const checked = await dreamscope([
      "check",
      await simulated("client.log", ...log, "route/wrong-arm"),
      "--json",
    ]);
    expect([checked.status, checked.json().findings[0].check]).toEqual([1, "route/wrong-arm"]);
  });

  it("injects a fault that check finds, in the recording and in its event log", async () => {
    const [sound, faulty] = await Promise.all([
      simulated("sound.mcap", "teleports"),
      simulated("faulty.mcap", "teleports", "--fault", "teleport/hook"),
    ]);
    writeFileSync(scratch("faulty.jsonl"), (await dreamscope(["events", faulty])).stdout);
    const checked = await Promise.all(
      [sound, faulty, scratch("faulty.jsonl")].map((file) => dreamscope(["check", file, "--json"])),
    );
    expect(checked.map(({ status }) => status)).toEqual([0, 1, 1]);
    for (const { json } of checked.slice(1))
      expect(json().findings[0]).toMatchObject({ check: "teleport/hook", guid: "0x50000002", frame: 73 });
  });

  // Windows cannot send another process a signal.
  it.skipIf(process.platform === "win32").each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ] as const)("stops at %s, and leaves no file", async (signal, status) => {
    const cwd = scratch(signal);
    mkdirSync(cwd);
    const child = start(["simulate", "crowd", "--seconds", "36000", "-o", "long.mcap"], { cwd });
    onTestFinished(() => void child.kill("SIGKILL"));
    const written = () => statSync(scratch(signal, readdirSync(cwd)[0] ?? "absent")).size;
    await vi.waitFor(() => expect(written()).toBeGreaterThan(100_000), { timeout: 60_000 });
    child.kill(signal);
    const [ended] = await once(child, "close", { signal: AbortSignal.timeout(30_000) });
    expect([ended, readdirSync(cwd)]).toEqual([status, []]);
  });

  it.each([
    [["nowhere"], "The scenarios are:"],
    [["crowd", "--fault", "leash/pulled"], "It can be injected into: leash-brakes"],
    [["crowd", "--entities", "0"], "above 0"],
    [[], "name a scenario"],
  ])("refuses %j in one line, and writes nothing", async (args, advice) => {
    const { status, stderr } = await dreamscope(["simulate", ...args, "-o", scratch("never.mcap")]);
    expect([status, existsSync(scratch("never.mcap"))]).toEqual([2, false]);
    expect(stderr.split("\n")[0]).toContain(advice);
  });
});
