export type CsvCell = string | number | boolean | null | undefined;

/** A spreadsheet runs a cell that starts so, unless the whole cell is a number. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const PLAIN_NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

function csvCell(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
  // Some locales split cells at semicolons and tabs, which would let a formula start in mid-text.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row, without its line ending. What is unknown stays empty. */
export const csvLine = (cells: readonly CsvCell[]): string => cells.map(csvCell).join(",");
