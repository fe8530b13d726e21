import type { Finding } from "@dreamscope/analysis";
import type { Entity } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment, useRecordingState, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { useFindings } from "./checking";
import styles from "./findings.module.css";
import { FindingSelection, failingFirst, keyOfFinding, repeatAt } from "./go-to-finding";

function Card({ finding }: { finding: Finding }): ReactElement {
  const studio = useStudio();
  const findingSelection = useRecordingState(FindingSelection);
  const repeat = useMoment((moment) => repeatAt(finding, moment));
  function open(): void {
    findingSelection.goToFinding(finding, repeat);
    studio.view.showPanel("bottom", "findings");
  }
  return (
    <button type="button" className={styles.card} data-accepted={finding.accepted !== null} onClick={open}>
      <span className="row">
        <span className={`mono truncate ${finding.accepted ? "" : "bad"}`}>{finding.check}</span>
        <span className={`mono muted ${styles.snug}`}>frame {formatCount(repeat.frame)}</span>
      </span>
      {repeat.message} {finding.accepted && <span className="muted">Accepted as {finding.accepted}.</span>}
    </button>
  );
}

function Cards({ label, findings }: { label: string; findings: readonly Finding[] }): ReactElement | null {
  if (findings.length === 0) return null;
  return (
    <section className={styles.cards} aria-label={label}>
      {failingFirst(findings).map((finding) => (
        <Card key={keyOfFinding(finding)} finding={finding} />
      ))}
    </section>
  );
}

const isAt = ({ occurrences }: Finding, frame: number): boolean =>
  occurrences.some((each) => each.frame === frame);

/** The entity's findings, and a test for those of this very frame. During play none is, as it would jump about. */
function useFindingsOf({ guid }: Entity): [Finding[], (finding: Finding) => boolean] {
  const studio = useStudio();
  const playing = useValue(studio.player.playing$);
  const own = useFindings().filter((each) => each.guid === guid);
  const frame = useMoment((moment) =>
    !playing && own.some((each) => isAt(each, moment.frame)) ? moment.frame : undefined,
  );
  return [own, (finding) => frame !== undefined && isAt(finding, frame)];
}

export function FindingsHere({ entity }: { entity: Entity }): ReactElement {
  const [own, isHere] = useFindingsOf(entity);
  return <Cards label="Findings at this frame" findings={own.filter(isHere)} />;
}

export function OtherFindings({ entity }: { entity: Entity }): ReactElement {
  const [own, isHere] = useFindingsOf(entity);
  const others = own.filter((each) => each.accepted === null && !isHere(each));
  return <Cards label="Findings of this entity" findings={others} />;
}
