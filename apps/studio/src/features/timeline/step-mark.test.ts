import { BehaviorSubject } from "rxjs";
import { expect, it } from "vitest";
import { testStudio } from "../../model/testing/test-studio";
import { stepMark } from "./step-mark";

it("steps through each mark of a frame, by its event", async () => {
  const { studio, arrived, openScenario } = testStudio();
  const { eventCount } = await openScenario(100);
  expect(eventCount).toBeGreaterThan(1);
  const marks = [{ frame: 101 }, { frame: 100, event: eventCount }, { frame: 100, event: 1 }];
  const marks$ = new BehaviorSubject(
    marks.map((mark) => ({ ...mark, tone: "bad" as const, text: "A finding" })),
  );
  studio.contributions.add({ timelineMarks: [{ label: "Findings", marks$ }] });
  const visited = [];
  for (const direction of [-1, 1, 1, -1, -1] as const) {
    stepMark(studio, direction);
    const { frame, event } = await arrived();
    visited.push([frame, event]);
  }
  expect(visited).toEqual([
    [100, 1],
    [100, eventCount],
    [101, undefined],
    [100, eventCount],
    [100, 1],
  ]);
});
