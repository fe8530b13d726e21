import { toFrame, type WorldEvent } from "@dreamscope/core";
import { SCENARIOS, simulate } from "@dreamscope/fixtures";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { at, checkEvents } from "../testing/check-events";

const ROUGH_NETWORK = { jitter: 0.1, loss: 0.1 };
/** Twelve seeds for each scenario, and more when the property tests are asked for more runs. */
const SEEDS = Math.ceil((fc.readConfigureGlobal().numRuns ?? 60) / 5);

const namesOf = (findings: { check: string; divergence?: string | null }[]) =>
  [
    ...new Set(findings.map(({ check, divergence }) => (divergence ? `${check} (${divergence})` : check))),
  ].sort();

const found = (events: Iterable<WorldEvent>) =>
  namesOf(checkEvents(events).findings.map(({ check, accepted }) => ({ check, divergence: accepted })));

/** Now and then three packets in a row are lost, and a sprinter truly is over 4 m from the next. */
function snapsAfterLoss(events: WorldEvent[]): boolean {
  let lost = 0;
  return events.some((event) => {
    if (event.type === "position") lost = (event.stamps?.position ?? 0) - (event.stored?.position ?? 0) - 1;
    return (
      event.type === "route" &&
      lost >= 3 &&
      event.arm === "SteadyStateInterpolate" &&
      (event.bodyToTarget ?? 0) > 4
    );
  });
}

/** What a client that logs little might hold: no clock, and only the fields that are easy to come by. */
const SPARSE_FIELDS: Record<string, string[]> = {
  route: ["arm", "grounded", "playerDistance", "bodyToTarget", "steps"],
  position: ["place", "cause", "gate", "grounded"],
  body: ["place", "cause"],
  step: ["wanted", "braked"],
  queue: ["depth"],
  leash: ["armed", "anchor"],
};

function sparsely(event: WorldEvent): WorldEvent {
  const fields = SPARSE_FIELDS[event.type];
  const kept = fields && ["type", "frame", "provenance", "guid", ...fields];
  return kept
    ? (Object.fromEntries(Object.entries(event).filter(([key]) => kept.includes(key))) as WorldEvent)
    : event;
}

describe.each(SCENARIOS)("$name", ({ name, entities, seconds, expectedFindings }) => {
  const declared = namesOf([...expectedFindings]);
  const size = { entities: entities && 12, seconds: Math.min(seconds, 32) };

  it("has the findings that it declares, as it is shipped", () => {
    expect(found(simulate(name).events)).toEqual(declared);
  });

  it("has exactly those on any seed, with jitter and loss", () => {
    const holds = fc.property(fc.nat(), (seed) => {
      const events = [...simulate(name, { ...size, seed, network: ROUGH_NETWORK }).events];
      const snapped = snapsAfterLoss(events) ? [{ check: "route/wrong-arm", divergence: "AP-87" }] : [];
      expect(found(events)).toEqual(namesOf([...expectedFindings, ...snapped]));
    });
    fc.assert(holds, { numRuns: SEEDS, endOnFailure: true });
  });

  it("has no others when the client restarts and plays it again", () => {
    const events = [...simulate(name, size).events];
    const frame = toFrame((events.at(-1)?.frame ?? 0) + 1);
    const again = events.map((event) => ({ ...event, frame: toFrame(event.frame + frame) }));
    expect(
      found([...events, ...at(frame, { type: "marker", kind: "restart", label: "" }), ...again]),
    ).toEqual(declared);
  });

  it("has no others when the log leaves fields or whole kinds of event out", () => {
    const events = [...simulate(name, size).events];
    const without = (type: string) => events.filter((event) => event.type !== type);
    for (const log of [events.map(sparsely), ...Object.keys(SPARSE_FIELDS).map(without)])
      expect(declared).toEqual(expect.arrayContaining(found(log)));
  });
});

it("a network that reorders gives refused positions, and nothing else", () => {
  const { events } = simulate("run-out-and-back", { seconds: 20, network: { reorder: 0.1 } });
  expect(found(events)).toEqual(["wire/stale-position"]);
});
