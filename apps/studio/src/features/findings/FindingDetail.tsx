import type { CheckReport, Finding, Occurrence } from "@dreamscope/analysis";
import { momentOfFinding } from "@dreamscope/workbench";
import { Link2 } from "lucide-react";
import type { ReactElement } from "react";
import { useMoment, useRecordingState, useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { formatCount } from "../../ui/format";
import { ScrollArea } from "../../ui/ScrollArea";
import { copyLink, currentLink } from "../links";
import styles from "./findings.module.css";
import { FindingSelection, repeatAt, viewOfFinding } from "./go-to-finding";

function copyLinkTo(studio: Studio, finding: Finding, repeat: Occurrence): Promise<void> {
  const view = { ...viewOfFinding(studio, finding, repeat), note: momentOfFinding(finding, repeat).note };
  return copyLink(
    studio,
    { ...currentLink(studio), view, pins: [], notes: [], query: undefined },
    "link",
  ).catch(studio.notices.reportError);
}

const keyOfStop = ({ frame, event }: Occurrence): string => `${frame} ${event}`;

export function FindingDetail({ finding, report }: { finding: Finding; report: CheckReport }): ReactElement {
  const studio = useStudio();
  const findingSelection = useRecordingState(FindingSelection);
  const { check, accepted, occurrences, count, lastFrame } = finding;
  const repeat = useMoment((moment) => repeatAt(finding, moment));
  const stops = [...new Map(occurrences.map((each) => [keyOfStop(each), each])).values()];
  return (
    <ScrollArea label="The chosen finding">
      <div className={`stack ${styles.detail}`}>
        <div className="row">
          <h3 className={`mono ${accepted ? "" : "bad"}`}>{check}</h3>
          <span className="muted grow truncate">frame {formatCount(repeat.frame)}</span>
          <button type="button" className="button" onClick={() => copyLinkTo(studio, finding, repeat)}>
            <Link2 /> Copy link
          </button>
        </div>
        <p>{repeat.message}</p>
        <p className="muted">
          {accepted
            ? `Accepted as ${accepted}: ${report.divergences.find(({ id }) => id === accepted)?.reason}`
            : `The contract: ${report.checks.find(({ id }) => id === check)?.contract}`}
        </p>
        {count > 1 && (
          <div className={styles.frames}>
            <span className="muted">
              {formatCount(count)} times, up to frame {formatCount(lastFrame)}
              {count > occurrences.length && `. The first ${occurrences.length}`}:
            </span>
            {stops.map((each) => (
              <button
                key={keyOfStop(each)}
                type="button"
                className="link mono"
                aria-label={`Repeat at frame ${each.frame}`}
                aria-current={keyOfStop(each) === keyOfStop(repeat)}
                onClick={() => findingSelection.goToFinding(finding, each)}
              >
                {each.frame}
              </button>
            ))}
          </div>
        )}
      </div>
    </ScrollArea>
  );
}
