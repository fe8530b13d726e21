import Papa from "papaparse";

export type CsvCell = string | number | boolean | null | undefined;

const OPTIONS: Papa.UnparseConfig = {
  // A spreadsheet runs a cell that starts so, unless the whole cell is a number.
  escapeFormulae: /^(?!-\d+(\.\d+)?(e[+-]?\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r\n])/i,
  // Some locales split cells at semicolons and tabs, which would let a formula start in mid-text.
  quotes: (cell: CsvCell) => typeof cell === "string" && /[;\t]/.test(cell),
};

/** One row, without its line ending. What is unknown stays empty. */
export const csvLine = (cells: readonly CsvCell[]): string => Papa.unparse([cells], OPTIONS);
