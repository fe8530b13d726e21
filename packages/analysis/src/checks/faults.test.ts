// Each check is shown to pass on a scenario, and to fail on the same scenario with that one fault. Where and on
// whom it should fire is not written down here: it is where the two runs' own events first part.
import { eventToLine, FRAMES_PER_SECOND, guidOf, type WorldEvent } from "@dreamscope/core";
import { FAULTY_EXAMPLES, SCENARIOS, type SimulateOptions, simulate } from "@dreamscope/fixtures";
import { describe, expect, it } from "vitest";
import { checkEvents } from "../testing/check-events";
import { throughEventLog } from "../testing/through-event-log";
import { CHECKS } from "./index";

/** A fault that leaves the body far behind, for one, is also seen as a drift. */
const SIDE_EFFECTS: Record<string, string[]> = {
  "symptom/freeze": ["symptom/drift", "symptom/jolt"],
  "symptom/z-pop": ["symptom/jolt"],
  "symptom/drift": ["symptom/freeze"],
  "route/dropped-unrouted": ["leash/arm-count"],
  "far-snap/queue-survived": ["teleport/hook"],
  "leash/pulled": ["symptom/stuck"],
  "symptom/fell-through": ["world/wrong-cell"],
};

/** Seconds that a fault needs to show, if it does not at once. */
const ONSET: Record<string, number> = {
  "symptom/freeze": 1,
  "symptom/drift": 10,
  "wire/unknown-object": 0.2,
  "symptom/stuck": 1,
  "symptom/fell-through": 1,
  "wire/moved-without-motion": 1,
};

/** Seconds by which a finding comes before the runs part: it stands at the request whose answer is missing. */
const LEAD: Record<string, number> = {
  "wire/teleport-unfinished": 2,
  "wire/remote-left-hidden": 2.5,
  "wire/unanswered-request": 1,
  "wire/unanswered-input": 1,
  "wire/unanswered-resend": 1.5,
};

const CASES = SCENARIOS.flatMap(({ name, faults, seconds }) =>
  // The stream's faults and the world's are proved beside their checks.
  name === "delta-stream" || name === "valley"
    ? []
    : faults.map((fault) => ({ name, fault, seconds: name === "errands" ? seconds : Math.min(seconds, 18) })),
);

function firstParting(sound: WorldEvent[], faulty: WorldEvent[], guid: number | null | undefined): number {
  const [a = [], b = []] = [sound, faulty].map((events) =>
    events.filter((event) => guidOf(event) === (guid ?? undefined)),
  );
  const differing = b.findIndex((event, i) => !a[i] || eventToLine(event) !== eventToLine(a[i]));
  const index = differing < 0 ? b.length : differing;
  return Math.min(a[index]?.frame ?? Infinity, b[index]?.frame ?? Infinity);
}

const failures = (events: Iterable<WorldEvent>) =>
  checkEvents(events).findings.filter(({ accepted }) => !accepted);

describe.each(CASES)("$fault in $name", ({ name, fault, seconds }) => {
  const play = (options: SimulateOptions) => simulate(name, { seconds, ...options });

  it("passes without the fault, and fires with it where the runs part", () => {
    const [sound, faulty] = [[...play({}).events], [...play({ fault }).events]];
    expect(checkEvents(sound).checks).toContainEqual(
      expect.objectContaining({ id: fault, status: "passed" }),
    );

    const findings = failures(faulty);
    const first = findings.find(({ check }) => check === fault);
    const delay = (first?.frame ?? Number.NaN) - firstParting(sound, faulty, first?.guid);
    expect(delay).toBeGreaterThanOrEqual(-(LEAD[fault] ?? 0) * FRAMES_PER_SECOND);
    expect(delay).toBeLessThanOrEqual((ONSET[fault] ?? 0) * FRAMES_PER_SECOND);
    for (const { check } of findings) expect([fault, ...(SIDE_EFFECTS[fault] ?? [])]).toContain(check);
  });

  it("is found the same after a round trip through the event log, on a rough network", async () => {
    const simulation = play({ fault, seed: 7, network: { jitter: 0.1, loss: 0.1 } });
    const findings = failures(simulation.events);
    expect(findings.map(({ check }) => check)).toContain(fault);
    expect(failures(await throughEventLog(simulation))).toEqual(findings);
  });
});

it("every check has a fault, but for two that are proved on built captures", () => {
  const faults = new Set(SCENARIOS.flatMap((scenario) => scenario.faults));
  expect(CHECKS.map(({ id }) => id).filter((id) => !faults.delete(id))).toEqual([
    "wire/unknown-attacker",
    "wire/lost-fragment",
  ]);
  expect([...faults]).toEqual([]);
});

it.each(FAULTY_EXAMPLES)("the example $title is one of those proved", ({ scenario, fault }) => {
  expect(CASES).toContainEqual(expect.objectContaining({ name: scenario, fault }));
});
