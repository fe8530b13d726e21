import {
  type Arrivals,
  type CompareResult,
  columnHeading,
  type Divergence,
  type DivergenceCounts,
  describeAlignment,
  type SideBySide,
  sideBySideMarkdown,
} from "@dreamscope/analysis";
import { escapeMarkdown, eventToJson, formatId, markdownTable } from "@dreamscope/core";
import type { LeftOut } from "@dreamscope/workbench";
import { print, printTable } from "../output";

export interface DiffReport {
  readonly result: CompareResult;
  readonly table: SideBySide;
  readonly link: string | null;
  readonly arrivals: readonly Arrivals[];
  readonly leftOut: readonly LeftOut[];
  /** The filter that the listed divergences match. */
  readonly where?: string;
}

/** Rows of each table of counts. The rest are in `--json`. */
const COUNTS_SHOWN = 10;

const divergenceJson = <Value extends Divergence>(value: Value) => ({
  ...value,
  guid: value.guid === null ? null : formatId(value.guid),
  eventsA: value.eventsA.map(eventToJson),
  eventsB: value.eventsB.map(eventToJson),
});

export function diffJson({ result, table, link, arrivals, leftOut }: DiffReport): object {
  const { counts } = result;
  return {
    ...result,
    firstDivergence: result.firstDivergence && divergenceJson(result.firstDivergence),
    divergences: result.divergences.map(divergenceJson),
    firstDelta: result.firstDelta && divergenceJson(result.firstDelta),
    matches: result.matches.map((match) => ({ a: formatId(match.a), b: formatId(match.b) })),
    counts: counts?.byPath,
    countsByEntity: counts?.byEntity.map(({ guid, name, byPath }) => ({
      guid: formatId(guid),
      name,
      counts: byPath,
    })),
    matching: counts?.matching,
    arrivals: arrivals.map((each) => ({ ...each, guid: formatId(each.guid) })),
    leftOut,
    table,
    link,
  };
}

const lineOf = ({ frame, guid, message }: Divergence): string =>
  `Frame ${frame}${guid === null ? "" : `, ${formatId(guid)}`}: ${message}`;

function arrivalsLine({ guid, sender, moves, arrived, medianMs, longestMs }: Arrivals): string {
  const delays = medianMs === null ? "" : `, after ${medianMs} ms at the median and ${longestMs} ms at most`;
  return `${formatId(guid)} sent ${moves.length} ${moves.length === 1 ? "move" : "moves"} in ${sender}; ${arrived} arrived in ${sender === "A" ? "B" : "A"}${delays}.`;
}

export function summaryLines({ result, arrivals, where }: DiffReport): string[] {
  const { verdict, alignment, divergences, firstDelta, nothingInCommon, counts } = result;
  if (nothingInCommon) return [verdict];
  const lines = [
    verdict,
    describeAlignment(alignment),
    ...arrivals.map(arrivalsLine),
    ...divergences.map(lineOf),
  ];
  if (firstDelta && !divergences.includes(firstDelta))
    lines.push(`First differing delta. ${firstDelta.message}`);
  if (counts && counts.total > divergences.length) {
    const matching = where?.trim() ? `, ${counts.matching} matching ${where}` : "";
    const more = counts.matching > divergences.length ? "; --limit lists more" : "";
    lines.push(`Divergences: ${counts.total} in all${matching}, ${divergences.length} listed${more}.`);
  }
  return lines;
}

type Table = [head: string[], ...rows: string[][]];

function countTables(counts: DivergenceCounts | null): Table[] {
  if (!counts || counts.total < 2) return [];
  const { byPath, byEntity } = counts;
  const capped = (rows: string[][]): string[][] =>
    rows.length > COUNTS_SHOWN
      ? [...rows.slice(0, COUNTS_SHOWN), [`${rows.length - COUNTS_SHOWN} more`, "", ""]]
      : rows;
  const paths = Object.entries(byPath).map(([path, count]) =>
    [path, count, byEntity.filter((entity) => path in entity.byPath).length].map(String),
  );
  const entities = byEntity.map(({ guid, name, total }) => [formatId(guid), name ?? "", String(total)]);
  const tables: Table[] = [
    [["Path", "Divergences", "Entities"], ...paths],
    [["Entity", "Name", "Divergences"], ...capped(entities)],
  ];
  return tables.filter((table) => table.length > 1);
}

export function printDiff(report: DiffReport): void {
  const { result, table, link } = report;
  for (const line of summaryLines(report)) print(line);
  for (const counts of countTables(result.counts)) {
    print("");
    printTable(counts);
  }
  if (table.rows.length > 0) {
    print("");
    printTable([
      [table.subject ?? "", columnHeading("A", table.a), columnHeading("B", table.b), "Difference"],
      ...table.rows.map(({ label, a, b, difference }) => [label, a, b, difference]),
    ]);
  }
  if (link) print(`\n${link}`);
}

export function printDiffMarkdown(report: DiffReport): void {
  const { result, table, link } = report;
  print(summaryLines(report).map(escapeMarkdown).join("\n\n"));
  for (const [head, ...rows] of countTables(result.counts)) print(`\n${markdownTable(head, rows)}`);
  if (table.rows.length > 0) print(`\n${sideBySideMarkdown(table).trimEnd()}`);
  if (link) print(`\n[Open the comparison](<${link}>)`);
}
