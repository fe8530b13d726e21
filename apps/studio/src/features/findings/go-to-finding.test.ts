import { expect, test, vi } from "vitest";
import { testStudio } from "../../model/testing/test-studio";
import { createHost } from "../../worker/host";
import { CheckRunner, findingsOf } from "./checking";
import { FindingSelection, keyOfFinding, repeatAt } from "./go-to-finding";
import * as service from "./service";

async function checked(name: string, fault: string) {
  const { studio, arrived } = testStudio({ worker: createHost({ atHand: [service] }) });
  const { checking$ } = studio.state(CheckRunner);
  await studio.recordings.open({ origin: { kind: "scenario", scenario: { name, fault } } });
  await vi.waitFor(() => expect(checking$.value.stage).toBe("done"), { timeout: 30_000 });
  const findings = findingsOf(checking$.value).filter(({ accepted }) => accepted === null);
  return { studio, arrived, checking$, findings, selection: studio.recordingState(FindingSelection) };
}

test("a finding leads to the guilty packet, although its frame has a later one", async () => {
  const { studio, arrived, findings, selection } = await checked("teleports", "teleport/hook");
  const finding = findings.find(({ check }) => check === "teleport/hook") ?? expect.unreachable();
  const advanced = async () =>
    (await arrived()).world.entities.get(finding.guid ?? expect.unreachable())?.route?.teleportAdvanced;
  studio.player.goTo(finding.frame);
  expect(await advanced()).toBe(false);
  selection.goToFinding(finding);
  expect(await advanced()).toBe(true);
});

test("G and Shift G visit every repeat, also those that share a frame or an event", async () => {
  const { studio, checking$, findings, selection } = await checked("teleports", "teleport/hook");
  const [first = expect.unreachable()] = findings;
  const { report = expect.unreachable() } = checking$.value;
  const repeats = (...events: (number | null)[]) =>
    events.map((event) => ({ ...first, event, message: `${event}` }));
  const made = [
    { ...first, check: "a", occurrences: repeats(1, 3, null) },
    { ...first, check: "b", occurrences: repeats(1, 2) },
  ];
  checking$.next({ ...checking$.value, report: { ...report, findings: made } });
  function step(direction: 1 | -1) {
    selection.stepFinding(direction);
    const chosen = made.find((each) => keyOfFinding(each) === selection.chosenFinding$.value);
    return chosen && `${chosen.check} ${repeatAt(chosen, studio.player.position).message}`;
  }
  studio.player.goTo(first.frame);
  expect([1, 2, 3, 4, 5, 6].map(() => step(1))).toEqual(["a 1", "b 1", "b 2", "a 3", "a null", "a null"]);
  expect([1, 2, 3, 4].map(() => step(-1))).toEqual(["a 3", "b 2", "b 1", "a 1"]);
});
