import type { Finding } from "@dreamscope/analysis";
import type { Entity } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useMoment } from "../../engine/moment";
import { playing$ } from "../../engine/transport";
import { useValue } from "../../engine/use-value";
import { showPanel } from "../../engine/view";
import { formatCount } from "../../ui/format";
import { useFindings } from "./checking";
import styles from "./findings.module.css";
import { failingFirst, goToFinding, keyOfFinding, repeatAt } from "./go-to-finding";

function Card({ finding }: { finding: Finding }): ReactElement {
  const repeat = useMoment(({ frame }) => repeatAt(finding, frame));
  function open(): void {
    goToFinding(finding, repeat);
    showPanel("bottom", "findings");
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

/** What was found at this very frame leads the inspector, but not during play, when it would jump about. */
export function FindingsHere({ entity }: { entity: Entity }): ReactElement {
  const playing = useValue(playing$);
  const frame = useMoment((moment) => moment.frame);
  const here = useFindings().filter((each) => !playing && each.guid === entity.guid && isAt(each, frame));
  return <Cards label="Findings at this frame" findings={here} />;
}

export function OtherFindings({ entity }: { entity: Entity }): ReactElement {
  const playing = useValue(playing$);
  const frame = useMoment((moment) => moment.frame);
  const own = useFindings().filter(({ guid, accepted }) => guid === entity.guid && accepted === null);
  return (
    <Cards label="Findings of this entity" findings={own.filter((each) => playing || !isAt(each, frame))} />
  );
}
