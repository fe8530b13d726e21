import type { QueryResult } from "@dreamscope/sql";
import { type ReactElement, useMemo, useState } from "react";
import { useStudio } from "../../bindings/use-studio";
import { VirtualList } from "../../ui/VirtualList";
import styles from "./query.module.css";
import { cellText, goToRow, numericColumns } from "./result-rows";

export interface Order {
  readonly column: number;
  readonly direction: 1 | -1;
}

interface Props {
  readonly result: QueryResult;
  readonly rows: readonly (readonly unknown[])[];
  readonly order: Order | undefined;
  readonly onOrder: (order: Order | undefined) => void;
}

/** A column is as wide as the longest of its first rows, up to this many characters. */
const WIDEST = 44;
const SORT_MARK = 3;
const MEASURED_ROWS = 200;
const CELL_PADDING_PIXELS = 14;

export function ResultTable({ result, rows, order, onOrder }: Props): ReactElement {
  const studio = useStudio();
  const [chosen, setChosen] = useState<readonly unknown[]>();
  const numbered = useMemo(() => rows.map((row, index) => ({ row, index })), [rows]);
  const columns = useMemo(() => {
    const numeric = numericColumns(result);
    return result.columns.map((name, at) => {
      const lengths = result.rows.slice(0, MEASURED_ROWS).map((row) => cellText(row[at]).length);
      const width = `calc(${Math.min(Math.max(name.length + SORT_MARK, ...lengths), WIDEST)}ch + ${CELL_PADDING_PIXELS}px)`;
      return { name, at, style: { width, textAlign: numeric.includes(at) ? ("right" as const) : undefined } };
    });
  }, [result]);

  function sortBy(column: number): void {
    if (order?.column !== column) onOrder({ column, direction: 1 });
    else onOrder(order.direction === 1 ? { column, direction: -1 } : undefined);
  }

  return (
    <div className={styles.wide}>
      <div className={`mono ${styles.grid}`}>
        <div className={`${styles.cells} ${styles.head}`}>
          {columns.map(({ name, at, style }) => (
            <button
              key={at}
              type="button"
              style={style}
              aria-label={`Sort by ${name}`}
              aria-pressed={order?.column === at}
              onClick={() => sortBy(at)}
            >
              {name}
              {order?.column === at && (order.direction === 1 ? " ↑" : " ↓")}
            </button>
          ))}
        </div>
        <VirtualList
          label="Result"
          rows={numbered}
          rowHeight={22}
          keyOf={({ index }) => index}
          isSelected={({ row }) => row === chosen}
          onChoose={({ row }) => {
            setChosen(row);
            goToRow(studio, result, row);
          }}
        >
          {({ row }) => (
            <div className={styles.cells}>
              {columns.map(({ at, style }) => (
                <span
                  key={at}
                  style={style}
                  className={row[at] === null ? "muted" : undefined}
                  title={cellText(row[at])}
                >
                  {cellText(row[at])}
                </span>
              ))}
            </div>
          )}
        </VirtualList>
      </div>
    </div>
  );
}
