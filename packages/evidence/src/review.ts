// People read a review's table of pins, and `verify` re-checks its link. So the two must say the same.
import type { Link } from "./link/link";
import { PIN_COLUMNS, pinCells } from "./markdown";
import { QUERY_HEADING, queryMarkdown } from "./query";

export interface ReviewLink {
  readonly link: Link;
  /** From 1. */
  readonly line: number;
}

export interface ReviewFaults {
  /** For each link, where the text about it says something else. */
  readonly ofLinks: readonly (readonly string[])[];
  /** The lines of the tables of pins that have no link. */
  readonly tablesWithoutLink: readonly number[];
}

interface PinTable {
  readonly line: number;
  /** Each row's cells by `PIN_COLUMNS`; undefined for a column that the table lacks. */
  readonly rows: { readonly line: number; readonly cells: readonly (string | undefined)[] }[];
}

const [SUBJECT, PATH, VALUE, FRAME] = [0, 1, 2, 3];

/** Markdown shows a run of spaces as one, and a word joiner as nothing. */
const asShown = (text: string): string => text.replaceAll("\u2060", "").replace(/\s+/g, " ").trim();

/** The text of each cell, without its escapes, and without emphasis or backticks around the whole. */
function cellsOf(line: string): string[] {
  const row = line.replace(/^[\s>]*\|?/, "");
  return [...row.matchAll(/((?:\\.|[^\\|])*)(?:\||$)/g)].map(([, cell = ""]) =>
    asShown(
      cell
        .trim()
        .replace(/^([*_`]+)(.+)\1$/, "$2")
        .replace(/\\([!-/:-@[-`{-~])/g, "$1"),
    ),
  );
}

function pinTablesIn(lines: readonly string[]): PinTable[] {
  const tables: PinTable[] = [];
  let columns: number[] | undefined;
  for (const [index, text] of lines.entries()) {
    if (!text.includes("|")) {
      columns = undefined;
      continue;
    }
    const cells = cellsOf(text);
    const found = PIN_COLUMNS.map((name) =>
      cells.findIndex((cell) => cell.toLowerCase() === name.toLowerCase()),
    );
    if (found[PATH] !== -1 && found[VALUE] !== -1) {
      columns = found;
      tables.push({ line: index + 1, rows: [] });
    } else if (columns && !cells.every((cell) => /^:?-*:?$/.test(cell))) {
      tables.at(-1)?.rows.push({
        line: index + 1,
        cells: columns.map((at) => (at < 0 ? undefined : (cells[at] ?? ""))),
      });
    }
  }
  return tables;
}

function rowFault({ line, cells }: PinTable["rows"][number], { pins }: Link): string | undefined {
  const agrees = (pinned: readonly string[], column: number): boolean =>
    cells[column] === undefined || cells[column] === pinned[column];
  const named = pins
    .map((pin) => pinCells(pin).map(asShown))
    .filter((pinned) => agrees(pinned, SUBJECT) && agrees(pinned, PATH));
  if (named.some((pinned) => pinned.every((_, column) => agrees(pinned, column)))) return undefined;
  const what = [cells[PATH], cells[SUBJECT]].filter((cell) => cell !== undefined).join(" of ");
  const nearest = named.find((pinned) => agrees(pinned, FRAME)) ?? named[0];
  if (!nearest) return `the table at line ${line} lists ${what}, which the link does not pin`;
  const column = nearest.findIndex((_, at) => !agrees(nearest, at));
  return `the table at line ${line} gives the ${PIN_COLUMNS[column]?.toLowerCase()} of ${what} as ${cells[column]}, but the link has ${nearest[column]}`;
}

/** The text that `linkMarkdown` gives a link. */
const LABEL = /\[Frame (\d+)(?: after (\d+) of its events)?(?:, (0x[0-9A-F]{8}))?\]\(/g;

function labelFault(text: string, { view }: Link): string | undefined {
  const labels = [...text.matchAll(LABEL)];
  const fits = ([, frame, event, guid]: RegExpMatchArray): boolean =>
    Number(frame) === view.frame &&
    (!event || Number(event) === view.event) &&
    (!guid || Number(guid) === view.entity);
  if (labels.length === 0 || labels.some(fits)) return undefined;
  return `the link's text says ${labels[0]?.[0].slice(1, -2)}, but it opens another moment or entity, at frame ${view.frame}`;
}

/** `text` is the review from the link on. It may leave the query out, but what it shows must be the link's. */
function queryFault(text: string, { query }: Link): string | undefined {
  if (!new RegExp(`^[\\s>]*${QUERY_HEADING} [\\d,]+ row`, "m").test(text)) return undefined;
  if (!query?.result) return "the text after the link gives a query's result, which the link does not pin";
  const plain = (markdown: string): string =>
    asShown(markdown.replace(/^[ >]+/gm, "").replace(/-{3,}/g, "---"));
  const shown = `${plain(text)} `;
  const pinned = `${plain(queryMarkdown(query.sql, query.result))} `;
  // A further row would go on with the table.
  return shown.includes(pinned) && !shown.includes(`${pinned}|`)
    ? undefined
    : "the query or the result after the link is not the one that the link pins";
}

/** A table is about the last link before it that has pins or the usual text; failing that, about the nearest. */
export function findReviewFaults(markdown: string, links: readonly ReviewLink[]): ReviewFaults {
  const lines = markdown.split(/\r\n?|\n/);
  const textOf = ({ line }: ReviewLink): string => lines[line - 1] ?? "";
  const isAlone = (one: ReviewLink): boolean =>
    links.every((other) => other === one || other.line !== one.line);
  const faults = new Map(
    links.map((each) => [each, [isAlone(each) ? labelFault(textOf(each), each.link) : undefined]]),
  );
  for (const each of links.filter(isAlone)) {
    const next = links.find(({ line }) => line > each.line)?.line ?? lines.length + 1;
    faults.get(each)?.push(queryFault(lines.slice(each.line, next - 1).join("\n"), each.link));
  }
  const tablesWithoutLink: number[] = [];
  for (const table of pinTablesIn(lines)) {
    const before = links.filter(({ line }) => line <= table.line);
    const owner =
      before.findLast((each) => each.link.pins.length > 0 || textOf(each).search(LABEL) >= 0) ??
      links.find(({ link }) => link.pins.length > 0) ??
      before.at(-1) ??
      links[0];
    if (owner) faults.get(owner)?.push(...table.rows.map((row) => rowFault(row, owner.link)));
    else tablesWithoutLink.push(table.line);
  }
  return {
    ofLinks: [...faults.values()].map((all) => all.filter((fault) => fault !== undefined)),
    tablesWithoutLink,
  };
}
