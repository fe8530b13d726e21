import { csvLine } from "@dreamscope/analysis";
import { markdownTable } from "@dreamscope/core";
import { cellOf, type QueryResult } from "@dreamscope/sql";
import { ChartNoAxesGantt, Copy, Pin } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { useRecording, useRecordingState, useStudio } from "../../bindings/use-studio";
import { copyText } from "../../ui/clipboard";
import { formatCount, plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";
import { useValue } from "../../ui/use-value";
import { CHART_KINDS, type ChartKind } from "./chart-data";
import { PinnedQuery } from "./pinned-query";
import styles from "./query.module.css";
import { type Outcome, QueryRunner } from "./query-runner";
import { ResultChart } from "./ResultChart";
import { type Order, ResultTable } from "./ResultTable";
import { cellText, placeOf, sortedRows } from "./result-rows";

type Props = Outcome & { readonly result: QueryResult };

const VIEWS = ["Table", ...CHART_KINDS] as const;

function PinButton({ sql, result, events }: Props): ReactElement {
  const studio = useStudio();
  const { manifest, finished, eventCount } = useRecording();
  const pinned = useRecordingState(PinnedQuery);
  const isPinned = useValue(pinned.query$, (query) => query?.sql === sql && query.result !== undefined);
  function toggle(): void {
    if (isPinned) pinned.unpin();
    else if (manifest.excerpt?.partial)
      studio.notices.notify(
        "A slice holds only some events, so it cannot prove a query. Open the whole recording.",
        "warning",
      );
    else if (!finished || events !== eventCount)
      studio.notices.notify("Only a query that ran on a finished recording can be pinned.", "warning");
    else pinned.pin(sql, result).catch(studio.notices.reportError);
  }
  return (
    <IconButton
      quiet
      label="Pin the query and its result to the link"
      aria-pressed={isPinned}
      onClick={toggle}
    >
      <Pin />
    </IconButton>
  );
}

function CopyMenu({
  columns,
  rows,
}: {
  columns: string[];
  rows: readonly (readonly unknown[])[];
}): ReactElement {
  const { notices } = useStudio();
  const copy = (text: string): void =>
    void copyText(text).then(
      () => notices.notify(`Copied ${plural(rows.length, "row")}.`),
      notices.reportError,
    );
  const asMarkdown = () =>
    copy(
      markdownTable(
        columns,
        rows.map((row) => row.map(cellText)),
      ),
    );
  const asCsv = () => copy([columns, ...rows].map((row) => csvLine(row.map(cellOf))).join("\n"));
  return (
    <Menu
      items={[
        { label: "Copy as Markdown", run: asMarkdown },
        { label: "Copy as CSV", run: asCsv },
      ]}
    >
      <IconButton quiet label="Copy the result">
        <Copy />
      </IconButton>
    </Menu>
  );
}

export function Result(outcome: Props): ReactElement {
  const { result, milliseconds, events } = outcome;
  const runner = useRecordingState(QueryRunner);
  const isOutgrown = useRecording().eventCount !== events;
  const isLane = useValue(runner.marks$, (marks) => marks.length > 0);
  const [view, setView] = useState<"Table" | ChartKind>("Table");
  const [order, setOrder] = useState<Order>();
  const rows = useMemo(
    () => (order ? sortedRows(result.rows, order.column, order.direction) : result.rows),
    [result, order],
  );
  const hasFrames = useMemo(
    () => result.rows.some((row) => placeOf(result, row).frame !== undefined),
    [result],
  );
  return (
    <>
      <div className={`row ${styles.bar}`}>
        {VIEWS.map((name) => (
          <button
            key={name}
            type="button"
            className="button quiet"
            aria-pressed={name === view}
            onClick={() => setView(name)}
          >
            {name}
          </button>
        ))}
        <output className={`truncate grow ${result.isCut || isOutgrown ? "warn" : "muted"} ${styles.count}`}>
          {result.isCut ? `Only the first ${plural(rows.length, "row")}` : plural(rows.length, "row")}
          {isOutgrown ? ", before the recording grew" : ` in ${formatCount(Math.round(milliseconds))} ms`}
        </output>
        <IconButton
          quiet
          label="Show the rows on the timeline"
          disabled={!hasFrames}
          aria-pressed={isLane}
          onClick={() => runner.toggleLane()}
        >
          <ChartNoAxesGantt />
        </IconButton>
        <CopyMenu columns={result.columns} rows={rows} />
        <PinButton {...outcome} />
      </div>
      {rows.length === 0 ? (
        <p className="empty">The query gives no row.</p>
      ) : view === "Table" ? (
        <ResultTable result={result} rows={rows} order={order} onOrder={setOrder} />
      ) : (
        <ResultChart result={result} kind={view} />
      )}
    </>
  );
}
