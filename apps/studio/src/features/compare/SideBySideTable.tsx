import { columnHeading, type Row, type SideBySide, sideBySideMarkdown } from "@dreamscope/analysis";
import { FRAMES_PER_SECOND, messageOf } from "@dreamscope/core";
import { ChevronLeft, ChevronRight, ClipboardCopy, ListFilter } from "lucide-react";
import { type ReactElement, useState } from "react";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useFeatureState, useMoment, useStudio, useView } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { isCancellation } from "../../model/worker-client";
import { copyText } from "../../ui/clipboard";
import { formatCount, plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import styles from "./compare.module.css";
import { positionOfB } from "./go-to-divergence";
import type { Lineup } from "./outcome";
import { ComparisonRequest } from "./request";
import { useCurrentDivergence } from "./use-current-divergence";

/** Moves run B against the playhead, to set any two moments side by side. */
function Nudge({ lineup: { alignment, run } }: { lineup: Lineup }): ReactElement {
  const comparisonRequest = useFeatureState(ComparisonRequest);
  function nudge(frames: number): void {
    const mode = alignment.mode === "time" ? "time" : "frame";
    const step = mode === "time" ? frames / (run.manifest.frameRate ?? FRAMES_PER_SECOND) : frames;
    comparisonRequest.changeOptions({
      alignment: {
        mode,
        offset:
          (comparisonRequest.requestedComparison$.value?.options.alignment?.offset ?? alignment.offset) +
          step,
      },
    });
  }
  return (
    <span className={styles.nudge}>
      <IconButton label="An earlier frame of B" quiet onClick={() => nudge(-1)}>
        <ChevronLeft />
      </IconButton>
      <IconButton label="A later frame of B" quiet onClick={() => nudge(1)}>
        <ChevronRight />
      </IconButton>
    </span>
  );
}

function Heading({
  name,
  column,
  children,
}: {
  name: string;
  column: SideBySide["a"];
  children?: ReactElement;
}): ReactElement {
  return (
    <th title={columnHeading(name, column)}>
      <span className={name === "B" ? styles.b : styles.a}>{name}</span>{" "}
      {column.frame === null ? "not running" : `frame ${formatCount(column.frame)}`}
      {children}
    </th>
  );
}

const Value = ({ text }: { text: string | null }): ReactElement =>
  text === null ? <td className="muted">unknown</td> : <td className="mono">{text}</td>;

/** What differs leads, so that it is in sight in a low panel. */
const differencesFirst = (rows: readonly Row[]): Row[] =>
  rows.toSorted((one, other) => Number(other.differs) - Number(one.differs));

const copyTable = (studio: Studio, table: SideBySide): Promise<void> =>
  copyText(sideBySideMarkdown(table)).then(
    () => studio.notices.notify("Copied the table as Markdown."),
    studio.notices.reportError,
  );

export function SideBySideTable({ lineup }: { lineup: Lineup }): ReactElement | null {
  const studio = useStudio();
  const frame = useMoment((moment) => moment.frame);
  const guid = useView((view) => view.item ?? view.entity);
  const [onlyDifferences, setOnlyDifferences] = useState(false);
  const current = useCurrentDivergence();
  const ofB = positionOfB(current);
  const within = ofB && { event: current?.event, frameB: ofB.frame, eventB: ofB.event };
  const { data, error } = usePacedAsk("sideBySideAt", [lineup.pair, { frame, guid, ...within }]);
  if (error && !isCancellation(error)) return <p className="empty">{messageOf(error)}</p>;
  if (!data) return null;
  if (data.rows.length === 0) {
    return (
      <p className="empty">
        {guid
          ? "Neither run has the selection at this frame."
          : "Select an entity or an item to see it in both runs."}
      </p>
    );
  }
  const rows = data.rows.filter(({ differs }) => differs || !onlyDifferences);
  const table = { ...data, b: { ...data.b, title: lineup.run.title }, rows };
  return (
    <>
      <div className={`row ${styles.tableHead}`}>
        <h3 className="truncate">{table.subject}</h3>
        <span className="muted grow truncate">
          {plural(rows.filter(({ differs }) => differs).length, "value differs", "values differ")}
        </span>
        <button
          type="button"
          className="button"
          aria-pressed={onlyDifferences}
          onClick={() => setOnlyDifferences(!onlyDifferences)}
        >
          <ListFilter /> Differences only
        </button>
        <button type="button" className="button" onClick={() => copyTable(studio, table)}>
          <ClipboardCopy /> Copy as Markdown
        </button>
      </div>
      <table className={`table ${styles.sides}`} aria-label="Side by side">
        <thead>
          <tr>
            <th>Value</th>
            <Heading name="A" column={table.a} />
            <Heading name="B" column={table.b}>
              <Nudge lineup={lineup} />
            </Heading>
            <th>Difference</th>
          </tr>
        </thead>
        <tbody>
          {differencesFirst(rows).map(({ group, label, a, b, difference, differs }) => (
            <tr key={`${group} ${label}`} data-differs={differs}>
              <th scope="row">{label}</th>
              <Value text={a} />
              <Value text={b} />
              <td className="mono warn">{difference}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
