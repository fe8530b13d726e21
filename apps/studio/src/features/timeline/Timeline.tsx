import { ChartLine, ListFilter } from "lucide-react";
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
function FixedRow({
  label,
  action,
  children,
}: Pick<TimelineLane, "label" | "action"> & { children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div className={`${styles.row} ${styles.fixed}`} role="group" aria-label={`${label} on the timeline`}>
      <span className={styles.label}>
        {label}
        {action && (
          <IconButton quiet label={action.title} onClick={action.run}>
            <ChartLine />
          </IconButton>
        )}
      </span>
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

function Lane({ label, Component, appliesTo, action }: TimelineLane): ReactElement | null {
  const recording = useRecording();
  if (appliesTo && !appliesTo(recording)) return null;
  return (
    <FixedRow label={label} action={action}>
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
  const { contributions } = useStudio();
  const rows = [...contributions.all("timelineMarks"), ...contributions.all("timelineLanes")].sort(
    (a, b) => (a.order ?? 0) - (b.order ?? 0),
  );
  return (
    <TimeAxis tools={<Tools />}>
      {rows.map((row) =>
        "marks$" in row ? <Marks key={row.label} {...row} /> : <Lane key={row.label} {...row} />,
      )}
      <Lanes />
    </TimeAxis>
  );
}
