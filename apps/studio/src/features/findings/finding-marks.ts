import type { Finding } from "@dreamscope/analysis";
import { momentOfFinding } from "@dreamscope/workbench";
import { distinctUntilChanged, map, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import type { Mark } from "../timeline";
import { CheckRunner, findingsOf } from "./checking";
import { FindingSelection, whoOf } from "./go-to-finding";

function marksOf(studio: Studio, finding: Finding): Mark[] {
  const { check, accepted, occurrences, count, lastFrame } = finding;
  const title = [check, whoOf(finding), accepted && `accepted as ${accepted}`].filter(Boolean).join(", ");
  return occurrences.map((each, index) => {
    const unlisted = index === occurrences.length - 1 ? count - occurrences.length : 0;
    const { event, guid, item } = momentOfFinding(finding, each);
    return {
      frame: each.frame,
      event,
      to: unlisted > 0 ? lastFrame : undefined,
      tone: accepted ? "muted" : "bad",
      text: `${title}: ${unlisted > 0 ? `${unlisted} more repeats in this stretch.` : each.message}`,
      guid,
      item,
      run: () => studio.recordingState(FindingSelection).goToFinding(finding, each),
    };
  });
}

export const findingMarks = (studio: Studio): Observable<Mark[]> =>
  studio.state(CheckRunner).checking$.pipe(
    map(findingsOf),
    distinctUntilChanged(),
    map((findings) => findings.flatMap((finding) => marksOf(studio, finding))),
  );
