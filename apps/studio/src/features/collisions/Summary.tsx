import { type ReactElement, type ReactNode, useMemo } from "react";
import { useMoment } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { VirtualList } from "../../ui/VirtualList";
import styles from "./collisions.module.css";

interface Props<Row> {
  readonly title: string;
  readonly rows: readonly Row[];
  /** How many there are in all, where only the first are listed. */
  readonly total?: number;
  /** For rows in order of time: the list then follows the playhead. */
  readonly frameOf?: (row: Row) => number;
  readonly rowHeight?: number;
  readonly action?: ReactNode;
  readonly onChoose: (row: Row) => void;
  readonly children: (row: Row) => ReactNode;
}

/** The last row at or before the frame; -1 when there is none. */
function rowAt<Row>(rows: readonly Row[], frameOf: (row: Row) => number, frame: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (frameOf(rows[middle] as Row) <= frame) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** One of the panel's columns. A recording with nothing for it leaves the room to the others. */
export function Summary<Row>(props: Props<Row>): ReactElement | null {
  const { title, rows, total = rows.length, frameOf, rowHeight = 22, action, onChoose, children } = props;
  const current = useMoment(({ frame }) => (frameOf ? rowAt(rows, frameOf, frame) : -1));
  const indices = useMemo(() => Array.from(rows.keys()), [rows]);
  if (rows.length === 0) return null;
  return (
    <section className={styles.summary} aria-label={title}>
      <div className={`row ${styles.head}`}>
        <h3 className="heading truncate">{title}</h3>
        <span className="mono muted grow">
          {total > rows.length && `first ${formatCount(rows.length)} of `}
          {formatCount(total)}
        </span>
        {action}
      </div>
      <VirtualList
        label={title}
        rows={indices}
        rowHeight={rowHeight}
        keyOf={(index) => index}
        isSelected={(index) => index === current}
        reveal={current}
        onChoose={(index) => onChoose(rows[index] as Row)}
      >
        {(index) => children(rows[index] as Row)}
      </VirtualList>
    </section>
  );
}
