import { ListFilter } from "lucide-react";
import type { ReactElement } from "react";
import { useValue } from "../../engine/use-value";
import { IconButton } from "../../ui/IconButton";
import { Legend } from "./Legend";
import { Lanes, presentOnly$ } from "./lanes/Lanes";
import { MarkLane } from "./lanes/MarkLane";
import { MARK_ROWS, type MarkRow } from "./marks";
import { TimeAxis } from "./TimeAxis";
import styles from "./timeline.module.css";

/** Stays in sight while the lanes scroll. */
function FixedRow({ label, marks$ }: MarkRow): ReactElement | null {
  const marks = useValue(marks$);
  if (marks.length === 0) return null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div className={`${styles.row} ${styles.fixed}`} role="group" aria-label={`${label} on the timeline`}>
      <span className={styles.label}>{label}</span>
      <MarkLane marks={marks} />
    </div>
  );
}

function Tools(): ReactElement {
  const presentOnly = useValue(presentOnly$);
  return (
    <>
      <IconButton
        quiet
        label="Only entities present in this range"
        aria-pressed={presentOnly}
        onClick={() => presentOnly$.next(!presentOnly)}
      >
        <ListFilter />
      </IconButton>
      <Legend />
    </>
  );
}

export function Timeline(): ReactElement {
  return (
    <TimeAxis tools={<Tools />}>
      {MARK_ROWS.map((row) => (
        <FixedRow key={row.label} {...row} />
      ))}
      <Lanes />
    </TimeAxis>
  );
}
