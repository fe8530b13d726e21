import { SCENARIOS, type SimulateOptions, simulate } from "@dreamscope/fixtures";
import { describe, expect, it } from "vitest";
import { checkEvents } from "../../testing/check-events";
import { WIRE_CHECKS } from "./index";

const ROUGH_NETWORK = { jitter: 0.15, loss: 0.2 };

function failing(name: string, options: SimulateOptions): string[] {
  const { findings } = checkEvents(simulate(name, { seconds: 20, entities: 20, ...options }).events, {
    checks: WIRE_CHECKS,
  });
  return [...new Set(findings.map(({ check }) => check))];
}

const isWire = (check: string): boolean => check.startsWith("wire/");

describe("the wire checks on scenarios", { timeout: 60_000 }, () => {
  it.each(SCENARIOS)("find only what $name declares, with jitter and loss", ({ name, expectedFindings }) => {
    const declared = expectedFindings.map(({ check }) => check).filter(isWire);
    for (const seed of [1, 2]) expect(failing(name, { seed, network: ROUGH_NETWORK })).toEqual(declared);
  });

  it.each(SCENARIOS.flatMap(({ name, faults }) => faults.filter(isWire).map((fault) => ({ name, fault }))))(
    "find $fault in $name, and nothing else",
    ({ name, fault }) => {
      for (const seed of [1, 2])
        expect(failing(name, { seed, fault, network: ROUGH_NETWORK })).toEqual([fault]);
    },
  );

  it("take a reordering network for what it is", () => {
    expect(failing("run-out-and-back", { network: { reorder: 0.2 } })).toEqual(["wire/stale-position"]);
  });
});
