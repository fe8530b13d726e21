import { type CsvCell, csvLine } from "@dreamscope/analysis";
import { Download } from "lucide-react";
import { memo, type ReactElement, useState } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { download } from "../../ui/download";
import { formatCount, formatDuration, plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { type SessionRow, SessionTable, type Status, statusOf } from "./session-table";
import styles from "./sessions.module.css";
import type { Summary } from "./summary";

/** Worst first. */
const STATUSES: Readonly<Record<Status, { label: string; tone: string }>> = {
  failed: { label: "failed", tone: "bad" },
  error: { label: "not checked", tone: "warn" },
  passed: { label: "passed", tone: "good" },
  waiting: { label: "not read yet", tone: "muted" },
};

interface Column {
  readonly heading: string;
  /** Undefined is unknown. */
  readonly read: (summary: Summary) => number | undefined;
  readonly format?: (value: number) => string;
}

const countOf =
  (kind: Summary["story"][number]) =>
  ({ story }: Summary) =>
    story.filter((each) => each === kind).length;

const COLUMNS: readonly Column[] = [
  {
    heading: "Duration",
    read: ({ durationSeconds }) => durationSeconds ?? undefined,
    format: formatDuration,
  },
  { heading: "Entities", read: ({ entities }) => entities },
  { heading: "Teleports", read: countOf("teleport") },
  {
    heading: "Round trip",
    read: ({ network }) => network?.roundTripMs ?? undefined,
    format: (ms) => `${Math.round(ms)} ms`,
  },
  { heading: "Resend requests", read: ({ network }) => network?.resendRequests },
];

function detailOf({ error, summary }: SessionRow): string {
  if (!summary) return error ?? "";
  const { failed, passed, notChecked, noVerdict } = summary;
  const counts = `${passed} passed, ${notChecked} not checked`;
  return [failed.join(", "), noVerdict ?? (failed.length > 0 ? "" : counts)].filter(Boolean).join(". ");
}

function saveCsv(rows: readonly SessionRow[]): void {
  const cellsOf = (row: SessionRow): CsvCell[] => {
    const { name, summary } = row;
    return [
      name,
      summary?.player,
      ...COLUMNS.map(({ read }) => summary && read(summary)),
      STATUSES[statusOf(row)].label,
      detailOf(row),
    ];
  };
  const lines = [
    ["Recording", "Player", ...COLUMNS.map(({ heading }) => heading), "Checks", "Detail"],
    ...rows.map(cellsOf),
  ];
  download(
    "sessions.csv",
    new Blob(
      lines.map((cells) => `${csvLine(cells)}\n`),
      { type: "text/csv" },
    ),
  );
}

const Row = memo(function Row({ row }: { row: SessionRow }): ReactElement {
  const table = useFeatureState(SessionTable);
  const isReading = useValue(table.reading$, (reading) => reading === row);
  const isOpened = useValue(table.opened$, (name) => name === row.name);
  const { name, summary, error } = row;
  const { label, tone } = STATUSES[statusOf(row)];
  const opens = error === undefined;
  return (
    <tr data-opens={opens} aria-current={isOpened} onClick={opens ? () => table.open(row) : undefined}>
      <th scope="row">
        {opens ? (
          <button type="button" className="link">
            {name}
          </button>
        ) : (
          name
        )}
      </th>
      <td>{summary && (summary.player ?? <span className="muted">unknown</span>)}</td>
      {COLUMNS.map(({ heading, read, format = formatCount }) => {
        const value = summary && read(summary);
        return (
          <td key={heading} className={`${styles.number} ${value === undefined ? "muted" : "mono"}`}>
            {summary && (value === undefined ? "unknown" : format(value))}
          </td>
        );
      })}
      <td>
        <span className={`badge ${tone}`}>{isReading ? "reading…" : label}</span>
      </td>
      <td className={styles.detail}>
        <span className={summary?.failed.length ? "" : "muted"}>{detailOf(row)}</span>{" "}
        {summary && summary.warnings.length > 0 && (
          <span className="warn" title={summary.warnings.join("\n")}>
            {plural(summary.warnings.length, "warning")}
          </span>
        )}
      </td>
    </tr>
  );
});

export default function SessionsPage(): ReactElement {
  const table = useFeatureState(SessionTable);
  const rows = useValue(table.rows$);
  const isReading = useValue(table.reading$, Boolean);
  const [chosen, setChosen] = useState<Status>();
  const counts = (Object.keys(STATUSES) as Status[])
    .map((status) => ({ status, count: rows.filter((row) => statusOf(row) === status).length }))
    .filter(({ count }) => count > 0);
  const only = counts.find(({ status }) => status === chosen)?.status;
  const waiting = counts.find(({ status }) => status === "waiting")?.count ?? 0;
  return (
    <main className={styles.page} aria-label="Sessions">
      <div className={`row ${styles.head}`}>
        <h2>{plural(rows.length, "session")}</h2>
        {counts.map(({ status, count }) => (
          <button
            key={status}
            type="button"
            className="button"
            aria-pressed={status === only}
            onClick={() => setChosen(status === only ? undefined : status)}
          >
            <span className={STATUSES[status].tone}>{formatCount(count)}</span> {STATUSES[status].label}
          </button>
        ))}
        <span className="grow" />
        {isReading && <progress aria-label="Reading the sessions" value={1 - waiting / rows.length} />}
        {waiting > 0 && (
          <button
            type="button"
            className="button"
            onClick={() => (isReading ? table.stop() : table.readWaiting())}
          >
            {isReading ? "Stop" : "Read the rest"}
          </button>
        )}
        <button type="button" className="button" onClick={() => saveCsv(rows)}>
          <Download /> Save as CSV
        </button>
      </div>
      <table className={`table ${styles.sessions}`} aria-label="Sessions">
        <thead>
          <tr>
            <th>Recording</th>
            <th>Player</th>
            {COLUMNS.map(({ heading }) => (
              <th key={heading} className={styles.number}>
                {heading}
              </th>
            ))}
            <th colSpan={2}>Checks</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) =>
            // biome-ignore lint/suspicious/noArrayIndexKey: two files may have one name
            only && statusOf(row) !== only ? null : <Row key={`${row.name} ${index}`} row={row} />,
          )}
        </tbody>
      </table>
    </main>
  );
}
