import { ListFilter } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Guard } from "../../bindings/Guard";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { Legend } from "./Legend";
import { Lanes } from "./lanes/Lanes";
import { LaneFilter } from "./lanes/lane-filter";
import { MarkLane } from "./lanes/MarkLane";
import type { MarkRow, TimelineLane } from "./marks";
import { TimeAxis } from "./TimeAxis";
import styles from "./timeline.module.css";

/** Stays in sight while the lanes scroll. */
function FixedRow({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div className={`${styles.row} ${styles.fixed}`} role="group" aria-label={`${label} on the timeline`}>
      <span className={styles.label}>{label}</span>
      {children}
    </div>
  );
}

function Marks({ label, marks$ }: MarkRow): ReactElement | null {
  const marks = useValue(marks$);
  return marks.length === 0 ? null : (
    <FixedRow label={label}>
      <MarkLane marks={marks} />
    </FixedRow>
  );
}

function Lane({ label, Component, appliesTo }: TimelineLane): ReactElement | null {
  const recording = useRecording();
  if (appliesTo && !appliesTo(recording)) return null;
  return (
    <FixedRow label={label}>
      <Guard name={label}>
        <Component />
      </Guard>
    </FixedRow>
  );
}

function Tools(): ReactElement {
  const laneFilter = useFeatureState(LaneFilter);
  const presentOnly = useValue(laneFilter.presentOnly$);
  return (
    <>
      <IconButton
        quiet
        label="Only entities present in this range"
        aria-pressed={presentOnly}
        onClick={() => laneFilter.presentOnly$.next(!presentOnly)}
      >
        <ListFilter />
      </IconButton>
      <Legend />
    </>
  );
}

export function Timeline(): ReactElement {
  const studio = useStudio();
  return (
    <TimeAxis tools={<Tools />}>
      {studio.contributions.all("timelineLanes").map((lane) => (
        <Lane key={lane.label} {...lane} />
      ))}
      {studio.contributions.all("timelineMarks").map((row) => (
        <Marks key={row.label} {...row} />
      ))}
      <Lanes />
    </TimeAxis>
  );
}
