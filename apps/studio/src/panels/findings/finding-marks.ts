import type { Finding } from "@dreamscope/analysis";
import { momentOfFinding } from "@dreamscope/workbench";
import { distinctUntilChanged, map, type Observable } from "rxjs";
import type { Mark } from "../timeline/marks";
import { checking$, findingsOf } from "./checking";
import { goToFinding, whoOf } from "./go-to-finding";

function marksOf(finding: Finding): Mark[] {
  const { check, accepted, occurrences, count, lastFrame } = finding;
  const title = [check, whoOf(finding), accepted && `accepted as ${accepted}`].filter(Boolean).join(", ");
  return occurrences.map((each, index) => {
    const unlisted = index === occurrences.length - 1 ? count - occurrences.length : 0;
    const { guid, item } = momentOfFinding(finding, each);
    return {
      frame: each.frame,
      to: unlisted > 0 ? lastFrame : undefined,
      tone: accepted ? "muted" : "bad",
      text: `${title}: ${unlisted > 0 ? `${unlisted} more repeats in this stretch.` : each.message}`,
      guid,
      item,
      run: () => goToFinding(finding, each),
    };
  });
}

export const findingMarks$: Observable<Mark[]> = checking$.pipe(
  map(findingsOf),
  distinctUntilChanged(),
  map((findings) => findings.flatMap(marksOf)),
);
